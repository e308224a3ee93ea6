"""How far a batch of points is from the node vectors of its concepts, summed over the batch."""

import torch
from torch import Tensor
from torch.nn import functional

SHARPNESS = 20  # The inverse of the softmax's temperature.
# A larger graph competes through a sample of its nodes.
MAX_RIVALS = 12_000
NEARBY_RIVALS = 8


class Regression:
    """The paper's loss: the squared distance."""

    def __init__(self, nodes: Tensor) -> None:
        self._nodes = nodes

    def __call__(self, points: Tensor, concepts: Tensor) -> Tensor:
        return (points - self._nodes[concepts]).square().sum()


class Softmax:
    """Asks that a point be closer, by cosine, to its own concept than to any other.

    Regression is content with a point among the concept's siblings, which lie close together.
    """

    def __init__(self, nodes: Tensor) -> None:
        self._directions = functional.normalize(nodes, dim=1)

    def __call__(self, points: Tensor, concepts: Tensor) -> Tensor:
        directions = self._directions
        if len(directions) > MAX_RIVALS:
            rivals, concepts = self._sample(concepts)
            directions = directions[rivals]
        logits = (SHARPNESS * functional.normalize(points, dim=1)) @ directions.T
        return functional.cross_entropy(logits, concepts, reduction="sum")

    def _sample(self, concepts: Tensor) -> tuple[Tensor, Tensor]:
        """The rivals, and the place of each concept among them."""
        count, device = len(self._directions), concepts.device
        # Concepts are numbered depth first, so those with nearby numbers are relatives, and hard rivals.
        reach = torch.logspace(0, 8, NEARBY_RIVALS, base=2, device=device)
        offsets = (torch.randn(len(concepts), NEARBY_RIVALS, device=device) * 2 * reach).round().long()
        anyone = torch.randint(count, (MAX_RIVALS // 4,), device=device)
        drawn = torch.cat([concepts, (concepts[:, None] + offsets).flatten() % count, anyone])
        rivals, places = torch.unique(drawn, return_inverse=True)
        return rivals, places[: len(concepts)]

"""A trained mapping function."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from termserver.models.matrices import Matrix
from termserver.models.text2node.networks import MAX_WORDS
from termserver.models.words.vectors import WordVectors

PHRASES_PER_BATCH = 512


@dataclass(frozen=True)
class Group:
    """Phrases with the same number of words."""

    positions: Tensor  # Where each stands in the list that it came from.
    words: Tensor  # A row of word numbers for each.

    def __getitem__(self, chosen: Tensor | slice) -> "Group":
        return Group(self.positions[chosen], self.words[chosen])

    def __len__(self) -> int:
        return len(self.positions)

    def batches(self, size: int) -> list["Group"]:
        return [self[start : start + size] for start in range(0, len(self), size)]


def group_by_length(phrases: Sequence[str]) -> tuple[list[str], list[Group]]:
    """The distinct words of normalised phrases, and the phrases that have any, cut to `MAX_WORDS`."""
    numbers: dict[str, int] = {}
    rows: defaultdict[int, list[list[int]]] = defaultdict(list)
    for position, phrase in enumerate(phrases):
        if words := phrase.split()[:MAX_WORDS]:
            rows[len(words)].append([position, *(numbers.setdefault(word, len(numbers)) for word in words)])
    return list(numbers), [Group(table[:, 0], table[:, 1:]) for table in map(torch.tensor, rows.values())]


def map_to_points(network: nn.Module, vectors: WordVectors, phrases: Sequence[str]) -> list[Matrix | None]:
    """A point for each normalised phrase, or None where nothing is known about any of its words.

    `network` works in double precision, so that the size of a batch cannot change how a point is rounded.
    """
    words, groups = group_by_length(phrases)
    known = vectors.knows(words)
    is_known = torch.tensor([word in known for word in words])
    inputs = torch.from_numpy(vectors.of(words)).double()
    points: list[Matrix | None] = [None] * len(phrases)
    with torch.inference_mode():
        for group in groups:
            for batch in group[is_known[group.words].any(dim=1)].batches(PHRASES_PER_BATCH):
                mapped = network(inputs[batch.words]).numpy().astype(np.float32)
                for position, point in zip(batch.positions.tolist(), mapped, strict=True):
                    points[position] = point
    return points

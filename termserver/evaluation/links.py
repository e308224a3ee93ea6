"""Link prediction: whether node vectors have learned the graph."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse, stats

from termserver.errors import InputError
from termserver.graph.walks import Nodes
from termserver.models.matrices import Matrix
from termserver.models.settings import DEFAULT_SEED

MIN_EDGES = 10


@dataclass(frozen=True)
class LinkTest:
    """A graph less some of its edges, those edges, and as many pairs that never were edges."""

    remaining: sparse.csr_array
    edges: Nodes
    non_edges: Nodes

    @classmethod
    def hold_out(
        cls, adjacency: sparse.csr_array, share: float = 0.1, seed: int = DEFAULT_SEED
    ) -> "LinkTest":
        """Take `share` of the edges at random, sparing a random spanning forest so that none is cut off."""
        random = np.random.default_rng(seed)
        upper = sparse.triu(adjacency, k=1, format="csr").astype(float)
        upper.data = 1 + random.random(upper.nnz)
        spare = np.array((upper - sparse.csgraph.minimum_spanning_tree(upper)).nonzero())
        edges = random.permutation(spare, axis=1)[:, : int(share * upper.nnz)]
        if edges.shape[1] < MIN_EDGES:
            raise InputError("Too few edges can be held out: the graph is tiny, or nearly a tree.")
        upper[edges[0], edges[1]] = 0
        pairs = random.choice(np.flatnonzero(np.diff(adjacency.indptr)), edges.shape)
        non_edges = pairs[:, (pairs[0] != pairs[1]) & (adjacency[pairs[0], pairs[1]] == 0)]
        return cls((upper + upper.T) > 0, edges, non_edges)

    def auc(self, vectors: Matrix) -> float:
        """The chance that the ends of a held-out edge are closer by cosine than those of a random pair."""
        unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1e-12)
        linked, unlinked = ((unit[a] * unit[b]).sum(axis=1) for a, b in (self.edges, self.non_edges))
        return float(stats.mannwhitneyu(linked, unlinked).statistic / (len(linked) * len(unlinked)))

"""The biased random walks of node2vec (Grover and Leskovec, 2016), many at a time."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from termserver.errors import InputError

Nodes = NDArray[np.integer]

# A step is drawn by rejection, and the number of tries grows with the spread between p, q and 1.
MIN_BIAS, MAX_BIAS = 0.1, 10.0


class Walker:
    """Walks on an undirected graph, given as a symmetric adjacency matrix.

    A step back to the previous node has weight 1/p, a step to one of that node's neighbours has weight 1,
    and any other step has weight 1/q.
    """

    def __init__(self, adjacency: csr_array, p: float, q: float, random: np.random.Generator) -> None:
        if not (MIN_BIAS <= p <= MAX_BIAS and MIN_BIAS <= q <= MAX_BIAS):
            raise InputError(f"p and q must be between {MIN_BIAS} and {MAX_BIAS}; they are {p} and {q}.")
        adjacency = adjacency.sorted_indices()
        self._first: Nodes = adjacency.indptr
        self._neighbours: Nodes = adjacency.indices
        self._degree = np.diff(self._first)
        self._p, self._q, self._random = p, q, random
        self._edge_keys = self._key(np.repeat(np.arange(len(self._degree)), self._degree), self._neighbours)

    def walk(self, starts: Nodes, steps: int) -> Nodes:
        """One row for each start, which must have a neighbour: the start, then `steps` more nodes."""
        path = np.empty((steps + 1, len(starts)), dtype=np.int32)
        path[0] = starts
        for step in range(1, steps + 1):
            if step == 1 or self._p == self._q == 1:
                path[step] = self._any_neighbour(path[step - 1])
            else:
                path[step] = self._biased_neighbour(path[step - 2], path[step - 1])
        return path.T

    def _any_neighbour(self, nodes: Nodes) -> Nodes:
        positions: Nodes = self._first[nodes] + self._random.integers(self._degree[nodes])
        return self._neighbours[positions]

    def _biased_neighbour(self, previous: Nodes, current: Nodes) -> Nodes:
        ceiling = max(1, 1 / self._q)
        # What the step back weighs above the ceiling is drawn apart, so that a small p does not raise
        # the ceiling, and the number of tries, for every edge of a hub.
        excess = max(0, 1 / self._p - ceiling)
        chosen = np.empty_like(current)
        pending = np.arange(len(current))
        while len(pending):
            back, here = previous[pending], current[pending]
            returns = self._random.random(len(pending)) * (self._degree[here] * ceiling + excess) < excess
            proposed = np.where(returns, back, self._any_neighbour(here))
            onward = np.where(self._are_adjacent(back, proposed), 1, 1 / self._q)
            weight = np.where(proposed == back, 1 / self._p, onward)
            accepted = returns | (self._random.random(len(pending)) * ceiling < weight)
            chosen[pending[accepted]] = proposed[accepted]
            pending = pending[~accepted]
        return chosen

    def _are_adjacent(self, a: Nodes, b: Nodes) -> NDArray[np.bool_]:
        keys = self._key(a, b)
        return np.asarray(self._edge_keys.take(np.searchsorted(self._edge_keys, keys), mode="clip") == keys)

    def _key(self, a: Nodes, b: Nodes) -> Nodes:
        return a.astype(np.int64) * len(self._degree) + b

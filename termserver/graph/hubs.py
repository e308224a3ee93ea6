"""Distances to the best-connected concepts.

Most shortest paths pass a hub, and following its thousands of edges is most of a search's work. With these
distances stored, a search need only look for a shorter path that passes none.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

HUBS = 32  # One bit each, so that they are searched from together.
NO_PATH = 255  # As in _nearest_hub.sql, which adds two distances.
MAX_DISTANCE = 100


def hub_distances(adjacency: csr_array) -> NDArray[np.uint8]:
    """A row for each node of an undirected graph, and a column for each hub.

    A graph that is too stringy to have real hubs gets no columns.
    """
    degrees = np.diff(adjacency.indptr)
    linked = np.flatnonzero(degrees)
    hubs = np.argsort(-degrees, kind="stable")[:HUBS]
    distances = np.full((len(degrees), HUBS), NO_PATH, dtype=np.uint8)
    reached = np.zeros(len(degrees), dtype="<u4")
    newly = reached.copy()
    newly[hubs] = 1 << np.arange(len(hubs))
    for distance in range(MAX_DISTANCE + 1):
        nodes = np.flatnonzero(newly)
        if not len(nodes):
            return distances
        is_new = np.unpackbits(newly[nodes, None].view(np.uint8), axis=1, bitorder="little")
        distances[nodes] -= is_new * np.uint8(NO_PATH - distance)
        reached |= newly
        newly[linked] = np.bitwise_or.reduceat(newly[adjacency.indices], adjacency.indptr[linked])
        newly &= ~reached
    return distances[:, :0]

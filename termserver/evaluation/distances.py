"""Graph distances in bulk. One search from a right concept serves all of a phrase's results."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from psycopg import sql
from scipy.sparse import csgraph, csr_array

from termserver.db import bulk
from termserver.db.pool import Pool


def read_graph(pool: Pool, release_id: int) -> csr_array:
    """What the SQL function `graph_distance` searches, in floats, which spares scipy a copy each search."""
    # A zero on the diagonal gives a row to the concepts without neighbours too.
    query = sql.SQL("select id, unnest(neighbours || id) from termserver.stored_node where release_id = {}")
    with pool.connection() as connection:
        edges = bulk.copy_out(connection, query.format(release_id), {"a": pl.Int32, "b": pl.Int32})
    a, b = edges.to_numpy().T
    graph = csr_array(((a != b).astype(float), (a, b)))
    graph.eliminate_zeros()
    return graph


def distances(graph: csr_array, sources: Sequence[int], targets: Sequence[int]) -> list[int | None]:
    """From each target to the nearest source; None where no path joins them."""
    shortest = np.full(len(targets), np.inf)
    for source in sources if targets else ():
        _, previous = csgraph.breadth_first_order(graph, source)
        here, steps = np.array(targets), np.zeros(len(targets))
        while (moving := previous[here] >= 0).any():
            here[moving] = previous[here[moving]]
            steps += moving
        shortest = np.minimum(shortest, np.where(here == source, steps, np.inf))
    return [int(steps) if steps < np.inf else None for steps in shortest]

"""Graph distances in bulk. One search from a right concept serves all of a phrase's results."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from psycopg import sql
from scipy.sparse import csgraph, csr_array

from termserver.db import bulk
from termserver.db.pool import Pool


class Graph:
    """The graph that the SQL function `graph_distance` searches."""

    def __init__(self, pool: Pool, release_id: int) -> None:
        # A loop at each concept gives a row to those without neighbours too.
        query = sql.SQL(
            "select id, unnest(neighbours || id) from termserver.stored_node where release_id = {}"
        )
        with pool.connection() as connection:
            edges = bulk.copy_out(connection, query.format(release_id), {"a": pl.Int32, "b": pl.Int32})
        self._links = csr_array((np.ones(len(edges)), (edges["a"].to_numpy(), edges["b"].to_numpy())))

    def distances(self, sources: Sequence[int], targets: Sequence[int]) -> list[int | None]:
        """From each target to the nearest source; None where no path joins them."""
        shortest = np.full(len(targets), np.inf)
        for source in sources if targets else ():
            _, previous = csgraph.breadth_first_order(self._links, source)
            here, steps = np.array(targets), np.zeros(len(targets))
            while (moving := previous[here] >= 0).any():
                here[moving] = previous[here[moving]]
                steps += moving
            shortest = np.minimum(shortest, np.where(here == source, steps, np.inf))
        return [int(steps) if steps < np.inf else None for steps in shortest]

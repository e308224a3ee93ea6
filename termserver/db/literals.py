"""PostgreSQL's spelling of arrays, multiranges and bytes, for every row of a matrix at once."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array


def arrays(matrix: csr_array) -> pl.Series:
    """`{1,2,3}`: the columns that each row marks."""
    return _joined(pl.Series(matrix.indices).cast(pl.String), _row_of_each_entry(matrix), matrix.shape[0])


def multiranges(matrix: csr_array) -> pl.Series:
    """`{[1,3],[7,7]}`: the same, as runs."""
    matrix.sort_indices()
    rows, columns = _row_of_each_entry(matrix), matrix.indices
    is_first = np.ones(len(columns), dtype=bool)
    is_first[1:] = (np.diff(columns) != 1) | (np.diff(rows) != 0)
    runs = pl.DataFrame({"first": columns[is_first], "last": columns[np.roll(is_first, -1)]})
    return _joined(
        runs.select(pl.format("[{},{}]", "first", "last")).to_series(), rows[is_first], matrix.shape[0]
    )


def multirange(is_member: NDArray[np.bool_]) -> str:
    return str(multiranges(csr_array(is_member[np.newaxis]))[0])


def byteas(matrix: NDArray[np.uint8]) -> pl.Series:
    return pl.Series([rf"\x{row.tobytes().hex()}" for row in matrix], dtype=pl.String)


def _row_of_each_entry(matrix: csr_array) -> NDArray[np.int32]:
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def _joined(items: pl.Series, rows: NDArray[np.int32], size: int) -> pl.Series:
    grouped = (
        pl.DataFrame({"row": pl.Series(rows).set_sorted(), "item": items})
        .group_by("row", maintain_order=True)
        .agg("item")
        .select("row", "{" + pl.col("item").list.join(",") + "}")
    )
    return pl.repeat("{}", size, eager=True).scatter(grouped["row"], grouped.to_series(1))

"""`map_frame` for each kind of data frame."""

import sys
from collections.abc import Hashable
from typing import Any

import polars as pl

from termserver.errors import InputError
from termserver.files.table import Table
from termserver.mapping import Mapper, as_text
from termserver.progress import Progress
from termserver.tabular.columns import Answers, Questions, free_names, map_column

SOURCE = "The data frame"
# "string" keeps a missing code missing, where NaN would invite floats.
PANDAS_TYPES = {pl.Int64: "int64", pl.Float64: "float64", pl.String: "string", pl.List: "object"}


def map_frame(
    mapper: Mapper, frame: Any, column: Hashable, within_column: Hashable | None, progress: Progress
) -> Any:
    pandas = sys.modules.get("pandas")  # Whoever has such a frame has imported it.
    is_polars = isinstance(frame, pl.DataFrame)
    if not (is_polars or (pandas and isinstance(frame, pandas.DataFrame))):
        raise InputError(f"map_frame takes a pandas or polars DataFrame, not a {type(frame).__name__}.")

    def text(name: Hashable) -> pl.Series:
        _check_column(list(frame.columns), name)
        values = frame[name] if is_polars else _from_pandas(frame[name])
        heading = str(name) or "column"
        return Table(SOURCE, values.to_frame(heading), [heading], pl.Series()).text(heading)

    scopes = None if within_column is None else text(within_column)
    questions = Questions.of(mapper, text(column), scopes, lambda row: f"{SOURCE}, at position {row}")
    answers = map_column(mapper, questions, progress)
    return answers.beside(frame) if is_polars else _beside_pandas(answers, frame, pandas)


def _check_column(columns: list[Hashable], name: Hashable) -> None:
    if name not in columns:
        raise InputError(f"{SOURCE} has no column {name!r}. Its columns are {', '.join(map(repr, columns))}.")
    if columns.count(name) > 1:
        raise InputError(f"{SOURCE} has {columns.count(name)} columns named {name!r}. Rename one.")


def _from_pandas(column: Any) -> pl.Series:
    """Without pyarrow, which pandas does not require."""
    if column.dtype.kind == "f":
        return pl.Series(column.to_numpy(dtype=f"f{column.dtype.itemsize}", na_value=float("nan")))
    return pl.Series([as_text(value) for value in column.astype(object)], dtype=pl.String)


def _beside_pandas(answers: Answers, frame: Any, pandas: Any) -> Any:
    """By position, so that an index with repeats is kept as it is."""
    result = frame.take(answers.rows.to_numpy())
    names = free_names(answers.matches.columns, frame.columns)
    for column in answers.matches:
        values = pandas.Series(column.to_list(), dtype=PANDAS_TYPES[column.dtype.base_type()])
        result[names[column.name]] = values.array
    return result

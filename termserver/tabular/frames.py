"""`map_frame`, for either kind of data frame."""

import importlib
import sys
from collections.abc import Hashable
from types import ModuleType
from typing import Any

from termserver.errors import InputError
from termserver.mapping import Mapper
from termserver.progress import Progress
from termserver.tabular.columns import Questions, map_column

SOURCE = "The data frame"


def map_frame(
    mapper: Mapper, frame: Any, column: Hashable, within_column: Hashable | None, progress: Progress
) -> Any:
    kind = _kind_of(frame)

    def cells(name: Hashable) -> Any:
        _check_column(list(frame.columns), name)
        return kind.cells(frame, name, SOURCE)

    scopes = None if within_column is None else cells(within_column)
    questions = Questions.of(mapper, cells(column), scopes, lambda row: f"{SOURCE}, at position {row}")
    return kind.beside(frame, map_column(mapper, questions, progress))


def _kind_of(frame: object) -> ModuleType:
    for library in ("pandas", "polars"):  # Whoever has such a frame has imported its library.
        if library in sys.modules and isinstance(frame, sys.modules[library].DataFrame):
            return importlib.import_module(f"termserver.tabular.{library}_frames")
    raise InputError(f"map_frame takes a pandas or polars DataFrame, not a {type(frame).__name__}.")


def _check_column(columns: list[Hashable], name: Hashable) -> None:
    if name not in columns:
        raise InputError(f"{SOURCE} has no column {name!r}. Its columns are {', '.join(map(repr, columns))}.")
    if columns.count(name) > 1:
        raise InputError(f"{SOURCE} has {columns.count(name)} columns named {name!r}. Rename one.")

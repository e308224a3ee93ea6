"""Cells from a polars frame, and match columns onto it."""

from collections.abc import Hashable
from typing import Any

import polars as pl

from termserver.files.table import as_text
from termserver.tabular.columns import Answers, Cells

TYPES: dict[type, Any] = {int: pl.Int64, float: pl.Float64, str: pl.String, list: pl.List(pl.String)}


def cells(frame: pl.DataFrame, name: Hashable, source: str) -> Cells:
    return as_text(frame[str(name)], source)


def beside(frame: pl.DataFrame, answers: Answers) -> pl.DataFrame:
    matches = [
        pl.Series(free, answers.columns[name], TYPES[answers.types[name]]).gather(answers.places)
        for name, free in answers.names_beside(frame.columns).items()
    ]
    return (frame if len(answers.rows) == frame.height else frame[answers.rows]).hstack(matches)

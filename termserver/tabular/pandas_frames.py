"""Cells from a pandas frame, and match columns onto it. pandas is the caller's, and never imported here."""

import sys
from collections.abc import Hashable
from typing import Any

import numpy as np

from termserver.errors import InputError
from termserver.mapping import as_text
from termserver.tabular.columns import Answers, Cells

# "string" keeps a missing code missing, where NaN would invite floats.
TYPES = {int: "int64", float: "float64", str: "string", list: "object"}


def cells(frame: Any, name: Hashable, source: str) -> Cells:
    column = frame[name]
    if column.dtype.kind != "f":
        return map(as_text, column.astype(object))
    # What pandas makes of numeric codes with a gap among them.
    if (column.abs() >= 2 / np.finfo(f"f{column.dtype.itemsize}").eps.item()).any():
        raise InputError(f"{source}: {name!r} holds codes that floating point has rounded.")
    return (text and text.removesuffix(".0") for text in map(as_text, column))


def beside(frame: Any, answers: Answers) -> Any:
    """By position, so that an index with repeats is kept as it is."""
    result = frame.take(answers.rows)
    for name, free in answers.names_beside(frame.columns).items():
        distinct = sys.modules["pandas"].Series(answers.columns[name], dtype=TYPES[answers.types[name]])
        values = distinct.take(answers.places)
        result[free] = (values.map(list) if answers.types[name] is list else values).array  # No shared lists.
    return result

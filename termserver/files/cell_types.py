"""A sheet's columns of numbers and dates: with their own types, and as the text that a person sees."""

from datetime import date, time
from decimal import Decimal

import polars as pl

EXACT_DIGITS = 15  # What a spreadsheet keeps of a number.
_DAY_OF_BARE_TIMES = date(1899, 12, 31)


def own_type(text: pl.Series, inferred: pl.Series) -> pl.Series:
    """A column in the type that the reader inferred for it, or as text where that type would lose a cell."""
    values = inferred.drop_nulls()
    if values.is_empty() or len(values) != text.replace("", None).count():  # `NA` among numbers.
        return text
    if values.dtype.is_numeric():
        if text.is_in(["true", "false"]).any() or (values.abs() >= 10**EXACT_DIGITS).any():
            return text
        return inferred.cast(pl.Int64) if (values % 1 == 0).all() else inferred
    if values.dtype == pl.Datetime:
        if (values.dt.date() == _DAY_OF_BARE_TIMES).all():
            return inferred.dt.time()
        return inferred.dt.date() if (values.dt.time() == time()).all() else inferred
    return inferred if values.dtype == pl.Boolean else text


def in_digits(number: float) -> str:
    """To a spreadsheet's precision, and never with an exponent."""
    return f"{Decimal(f'{number:.{EXACT_DIGITS}g}'):f}"


def as_shown(column: pl.Series) -> pl.Series:
    if column.dtype.is_float():
        digits = [None if value is None else in_digits(value) for value in column]
        return pl.Series(column.name, digits, pl.String)
    if column.dtype == pl.Datetime:
        return column.dt.to_string("%F %T%.f")
    return column.cast(pl.String)

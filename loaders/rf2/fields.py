"""The kinds of value in RF2 files: how each is parsed, and what makes one wrong."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import polars as pl

from termserver import snomed

_MAX_ID = 10**18 - 1


@dataclass(frozen=True)
class Field:
    expected: str  # Completes "... is not".
    dtype: type[pl.DataType]  # What the text is parsed as.
    convert: Callable[[pl.Expr], pl.Expr] = lambda value: value  # Gives null for a wrong value.
    required: bool = True


def _only_if(test: Callable[[pl.Expr], pl.Expr]) -> Callable[[pl.Expr], pl.Expr]:
    return lambda value: pl.when(test(value)).then(value)


def _flag(expected: str, true: int, false: int) -> Field:
    return Field(
        expected, pl.Int64, lambda value: pl.when((value == true) | (value == false)).then(value == true)
    )


def _date(digits: pl.Expr) -> pl.Expr:
    return pl.when(digits.str.len_bytes() == 8).then(digits.str.to_date("%Y%m%d", strict=False))


def _language(code: pl.Expr) -> pl.Expr:
    is_code = code.str.contains("^[A-Za-z]{2,3}(-[A-Za-z0-9]+)*$")
    return pl.when(is_code).then(code.str.to_lowercase()).cast(pl.Categorical)


def _uuid_number(text: pl.Expr) -> pl.Expr:
    raw = text.str.replace_all("-", "", literal=True).str.decode("hex", strict=False)
    return raw.bin.reinterpret(dtype=pl.UInt128, endianness="big")


def _concrete_json(value: pl.Expr) -> pl.Expr:
    number = r"^#(?:\+|(-))?0*([0-9]+(?:\.[0-9]+)?)$"
    value = value.str.replace(r"^(#[-+]?)\.", "${1}0.")
    text = pl.struct(
        v=value.str.extract(r'^"(.*)"$').str.replace_all(r'\\(["\\])', "$1")
    ).struct.json_encode()
    return (
        pl.when(value.str.contains(number))
        .then(value.str.replace(number, "${1}${2}"))
        .when(value.str.contains('^".*"$'))
        .then(text.str.strip_prefix('{"v":').str.strip_suffix("}"))
        .when(value.str.contains("(?i)^(true|false)$"))
        .then(value.str.to_lowercase())
    )


ID = Field("an id of up to 18 digits", pl.Int64, _only_if(lambda value: value.is_between(1, _MAX_ID)))
# A spreadsheet keeps 15 digits. No type of description or relationship ends in 000, so that shows here.
TYPE_ID = Field(
    "a whole id",
    pl.Int64,
    _only_if(lambda value: value.is_between(1, _MAX_ID) & ((value < 10**17) | (value % 1000 != 0))),
)
OPTIONAL_ID = replace(ID, required=False)
UUID = Field(
    "a UUID", pl.String, lambda text: pl.when(_uuid_number(text).is_not_null()).then(text.str.to_lowercase())
)
COMPACT_UUID = Field("a UUID", pl.String, _uuid_number)
DATE = Field("a date as YYYYMMDD", pl.String, _date, required=False)
ACTIVE = _flag("1 or 0", 1, 0)
PRIMITIVE = _flag("the id of Primitive or Defined", snomed.PRIMITIVE, snomed.DEFINED)
PREFERRED = _flag("the id of Preferred or Acceptable", snomed.PREFERRED, snomed.ACCEPTABLE)
GROUP = Field("a group number", pl.Int32, _only_if(lambda value: value >= 0))
INTEGER = Field("a whole number", pl.Int64, required=False)
TEXT = Field("text", pl.String, required=False)
TERM = Field("a term", pl.String)
LANGUAGE = Field("a language code", pl.String, _language)
CONCRETE_VALUE = Field('a value such as #500, "text" or true', pl.String, _concrete_json)

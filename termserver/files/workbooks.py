"""Excel and OpenDocument workbooks."""

import logging
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from xml.etree.ElementTree import ParseError

import fastexcel
import polars as pl

from termserver.errors import InputError

from .cell_types import as_shown, own_type
from .table import (
    MAX_TITLE_ROWS,
    Name,
    Table,
    aliases,
    check_width,
    is_header,
    likeliest_header,
    missing_columns,
    tidy,
)
from .xlsx import UNCALCULATED, prepared

_UNREADABLE = (
    fastexcel.FastExcelError,
    zipfile.BadZipFile,
    zlib.error,
    ParseError,
    EOFError,
    RuntimeError,
    UnicodeError,
)

logging.getLogger("fastexcel.types.dtype").setLevel(logging.ERROR)  # It warns of each empty column.


def read_workbook(
    data: bytes,
    source: str,
    required: Sequence[Name],
    optional: Sequence[Name],
    sheet: str | None,
    *,
    bare: bool,
) -> Table:
    """Read the named sheet, or else the visible one that has the required columns."""
    try:
        workbook = fastexcel.read_excel(prepared(data, source) if data.startswith(b"PK") else data)
        sheets = _cells_by_sheet(workbook, source, sheet)
        name, header_row = _locate(sheets, source, required, bare=bare)
        cells = sheets[name]
        header = cells.row(header_row) if header_row >= 0 else [aliases(required[0])[0]] * cells.width
        body = _typed_body(workbook, name, cells, header_row + 1)
        numbers = pl.int_range(header_row + 2, cells.height + 1, eager=True)
        place = source if len(workbook.sheet_names) == 1 else f"{source}, sheet {name!r}"
        table = tidy(place, header, body, numbers, "row", keep_blank=False)
        table = replace(table, frame=pl.DataFrame(map(as_shown, table.frame)), typed=table.frame)
        _check_calculated(table, [*required, *optional])
        _check_not_rounded(table, [*required, *optional], workbook, name, cells)
    except _UNREADABLE as error:
        reason = str(error).partition("\n")[0]
        raise InputError(f"{source} is damaged, has a password, or is not a workbook ({reason}).") from None
    return table


def _check_calculated(table: Table, used: Sequence[Name]) -> None:
    for heading in filter(None, map(table.find, used)):
        for row in (table.frame[heading] == UNCALCULATED).arg_true().head(1):
            raise InputError(f"{table.where(row)}: {uncalculated(heading)}")


def uncalculated(heading: str) -> str:
    return f"{heading} is a formula with no saved value. Open the file in a spreadsheet, and save it again."


def _typed_body(workbook: fastexcel.ExcelReader, sheet: str, cells: pl.DataFrame, start: int) -> pl.DataFrame:
    body = cells[start:]
    if body.is_empty():
        return body
    try:
        inferred = workbook.load_sheet(sheet, header_row=None, skip_rows=start, schema_sample_rows=None)
    except (fastexcel.CalamineCellError, fastexcel.UnsupportedColumnTypeCombinationError):
        return body  # A column has no one type.
    return pl.DataFrame(map(own_type, body, inferred.to_polars()))


def _cells_by_sheet(
    workbook: fastexcel.ExcelReader, source: str, wanted: str | None
) -> dict[str, pl.DataFrame]:
    names = [name for name in workbook.sheet_names if wanted is None or name.casefold() == wanted.casefold()]
    if wanted is not None and not names:
        raise InputError(f"{source} has no sheet {wanted!r}. Its sheets are {_listed(workbook.sheet_names)}.")
    sheets = {}
    for name in names:
        sheet = workbook.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        if sheet.height and (wanted or sheet.visible == "visible"):
            check_width(source, sheet.width)
            sheets[name] = sheet.to_polars()
    return sheets


def _locate(
    sheets: dict[str, pl.DataFrame], source: str, required: Sequence[Name], *, bare: bool
) -> tuple[str, int]:
    """The sheet to read and the index of its header row, which is -1 for a bare list."""
    tops = {name: cells.head(MAX_TITLE_ROWS + 1).rows() for name, cells in sheets.items()}
    found = {}
    for name, rows in tops.items():
        if headers := [index for index, row in enumerate(rows) if is_header(row, required)]:
            found[name] = headers[0]
    if bare and not found:
        found = {name: -1 for name, cells in sheets.items() if cells.width == 1}
    if len(found) > 1:
        raise InputError(
            f"{source} has several sheets that fit: {_listed(list(found))}. Name one with --sheet."
        )
    if not found:
        rows = [row for top in tops.values() for row in top]
        raise missing_columns(source, likeliest_header(rows, required), required)
    return found.popitem()


def _check_not_rounded(
    table: Table, used: Sequence[Name], workbook: fastexcel.ExcelReader, sheet: str, cells: pl.DataFrame
) -> None:
    """A number cell keeps 15 digits, so a longer id in one has already become another id."""
    headings = {heading for name in used if (heading := table.find(name))}
    long = {heading: table.frame[heading].str.contains(r"^\d{16,}$") for heading in sorted(headings)}
    if not any(rows.any() for rows in long.values()):
        return
    # Read as booleans, numbers have a value and text has none.
    is_number = workbook.load_sheet(sheet, header_row=None, skip_rows=0, dtypes="boolean").to_polars()
    for text, number in zip(cells, is_number, strict=True):
        rounded = text.zip_with(number.is_not_null(), text.clear(len(text))).gather(table.numbers - 1)
        for heading, is_long in long.items():
            for row in (is_long & (table.frame[heading] == rounded)).arg_true().head(1):
                raise InputError(
                    f"{table.where(row)}: {heading} is a number too long for a spreadsheet to keep. "
                    "Format the column as text, and enter the codes again."
                )


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(repr, names))

"""Writing Excel sheets in which text stays text and no digit is lost."""

import math
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, BinaryIO

import polars as pl
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from termserver.errors import InputError

from .cell_types import EXACT_DIGITS

MAX_SHEET_ROWS = 1_048_576
MAX_CELL_CHARACTERS = 32_767
FIRST_YEAR = 1901  # Excel's calendar starts in 1900, with a wrong leap day.
MAX_WIDTH = 60
HEADING = {"bold": True, "bottom": 1}
TIME_FORMATS: dict[object, str] = {
    pl.Date: "yyyy-mm-dd",
    pl.Time: "hh:mm:ss",
    pl.Datetime: "yyyy-mm-dd hh:mm:ss",
}

Style = Mapping[str, Any]  # XlsxWriter's format properties, and the column's "width" and "hidden".


@contextmanager
def new_workbook(file: BinaryIO) -> Iterator[Workbook]:
    """Rows go to disk as they are written, in a private folder that a failure does not leave behind."""
    with tempfile.TemporaryDirectory() as folder:
        workbook = Workbook(file, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        try:
            yield workbook
        finally:
            try:
                workbook.close()
            except FileCreateError as error:
                raise error.args[0] from None


def write_sheet(
    workbook: Workbook,
    name: str,
    frame: pl.DataFrame,
    styles: Mapping[str, Style] | None = None,
    frozen_columns: int = 0,
) -> Worksheet:
    """A sheet with a frozen, filterable header. `styles` are by column name."""
    sheet = workbook.add_worksheet(name)
    heading = workbook.add_format(HEADING)
    formats = []
    for place, column in enumerate(frame):
        style = {"num_format": _number_format(column.dtype), **(styles or {}).get(column.name, {})}
        width, hidden = style.pop("width", None) or _width(column), style.pop("hidden", False)
        formats.append(workbook.add_format(style))
        sheet.set_column(place, place, width, formats[place], {"hidden": hidden})
        _write_text(sheet, 0, place, column.name, heading)
    for row, values in enumerate(frame.iter_rows(), start=1):
        for place, value in enumerate(values):
            if value is not None:
                _write_cell(sheet, row, place, value, formats[place])
    sheet.freeze_panes(1, frozen_columns)
    sheet.autofilter(0, 0, frame.height, frame.width - 1)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # Excel's remedy would round the ids.
    return sheet


def _write_cell(sheet: Worksheet, row: int, place: int, value: object, style: Format) -> None:
    match value:
        case str():
            _write_text(sheet, row, place, value, style)
        case bool():
            sheet.write_boolean(row, place, value, style)
        case float() if math.isfinite(value):
            sheet.write_number(row, place, value, style)
        case int() | Decimal() if len(Decimal(value).as_tuple().digits) <= EXACT_DIGITS:
            sheet.write_number(row, place, value, style)
        case date() if value.year >= FIRST_YEAR and not (isinstance(value, datetime) and value.tzinfo):
            sheet.write_datetime(row, place, value, style)
        case time():
            sheet.write_datetime(row, place, value, style)
        case _:
            _write_text(sheet, row, place, str(value), style)


def _write_text(sheet: Worksheet, row: int, place: int, text: str, style: Format) -> None:
    if len(text) > MAX_CELL_CHARACTERS:
        raise InputError(
            f"Row {row + 1} has a cell of {len(text):,} characters, and Excel holds {MAX_CELL_CHARACTERS:,}. "
            "Write .csv or .parquet instead."
        )
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup.
        sheet.write_rich_string(row, place, text[:1], text[1:2], text[2:], style)
    else:
        sheet.write_string(row, place, text, style)


def _number_format(dtype: pl.DataType) -> str:
    if dtype.is_integer():
        return "0"
    if dtype.is_numeric() or dtype == pl.Boolean:
        return "General"
    return TIME_FORMATS.get(dtype.base_type(), "@")  # Text, also for what is typed in later.


def _width(column: pl.Series) -> int:
    longest = max(len(str(value)) for value in [column.name, *column.head(1000).drop_nulls()])
    return min(longest + 3, MAX_WIDTH)

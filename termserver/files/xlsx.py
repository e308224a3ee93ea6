"""Prepares a zipped workbook for fastexcel, which sets no limits and reads neither errors nor formats."""

import io
import re
from collections.abc import Mapping
from functools import partial, reduce
from xml.etree import ElementTree
from zipfile import ZipFile

from termserver.errors import InputError

from .cell_types import EXACT_DIGITS, in_digits
from .table import MAX_FILE_BYTES
from .zips import check_index

MAX_SHEET_CELLS = 100_000_000
UNCALCULATED = "#UNCALCULATED"  # What a formula with no saved value reads as.

_SHEETS, _STYLES = "xl/worksheets/", "xl/styles.xml"
_ERROR_CELL = re.compile(rb'(<c [^>]*\bt=)"e"')
_VALUELESS_FORMULA = re.compile(
    rb"<c(?P<attributes> [^<>]*)>\s*<f\b[^<]*(?:</f>\s*)?(?P<empty><v ?/>|<v></v>)?\s*</c>"
)
_NUMBER_CELL = re.compile(
    rb"<c(?P<attributes> [^<>]*)>\s*(?:<f\b[^<]*(?:</f>\s*)?)?<v>(?P<value>\d+(?:\.\d+)?)</v>\s*</c>"
)
_LITERAL_POINT = "·"  # Stands for a quoted one, which is shown between digits but starts no decimals.
_PADDING_FORMAT = re.compile(rf"0(?:[- {_LITERAL_POINT}]?[0#])+(?:\.0*#*)?")  # 000, 000.0# or 00000-0000-00.


def prepared(data: bytes, source: str) -> bytes:
    """With text in place of the cells that would be misread: #N/A as empty, and 007 as 7."""
    with ZipFile(io.BytesIO(data)) as archive:
        check_index(archive)
        _check_size(archive, source)
        names, paddings = archive.namelist(), _padding_formats(archive)
        sheets = (archive.read(name) for name in names if name.startswith(_SHEETS))
        if not (paddings or any(b' t="e"' in sheet or b"</f>" in sheet for sheet in sheets)):
            return data
        with ZipFile(changed := io.BytesIO(), "w") as copy:
            for name in dict.fromkeys(names):
                part = archive.read(name)
                copy.writestr(name, _rewritten(part, paddings) if name.startswith(_SHEETS) else part)
    return changed.getvalue()


def _check_size(archive: ZipFile, source: str) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
        raise InputError(f"{source} expands past the limit of {MAX_FILE_BYTES >> 30} GB.")
    for name in archive.namelist():
        if name.startswith(_SHEETS):
            with archive.open(name) as sheet:
                _check_extent(sheet.read(4096), source)


def _check_extent(sheet_start: bytes, source: str) -> None:
    """A sheet is held as a full grid, so one stray cell far from the rest would exhaust memory."""
    if found := re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,7})"', sheet_start):
        columns = reduce(lambda total, letter: total * 26 + letter - ord("@"), found[1], 0)
        if columns * int(found[2]) > MAX_SHEET_CELLS:
            raise InputError(
                f"{source} reaches cell {(found[1] + found[2]).decode()}, past the limit of "
                f"{MAX_SHEET_CELLS:,} cells. Delete stray cells, or save it as CSV."
            )


def _padding_formats(archive: ZipFile) -> dict[int, str]:
    """The number formats that add leading zeros, by the number of the cell style that uses each."""
    if _STYLES not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read(_STYLES))
    formats = {
        declared.get("numFmtId"): _bare(declared.get("formatCode", ""))
        for declared in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (formats.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {style: code for style, code in enumerate(used) if _PADDING_FORMAT.fullmatch(code)}


def _bare(code: str) -> str:
    """A format's part for positive numbers, without its colour, locale, spacing and quoting."""
    code = re.sub(r"\[[^]]*\]|_.", "", code.partition(";")[0])
    return re.sub(r'[\\"]', "", re.sub(r'\\\.|"\."', _LITERAL_POINT, code))


def _rewritten(sheet: bytes, paddings: Mapping[int, str]) -> bytes:
    sheet = _VALUELESS_FORMULA.sub(_marked, _ERROR_CELL.sub(rb'\1"str"', sheet))
    return _NUMBER_CELL.sub(partial(_padded, paddings), sheet) if paddings else sheet


def _marked(cell: re.Match[bytes]) -> bytes:
    is_empty_text = cell["empty"] and b' t="str"' in cell["attributes"]
    return cell[0] if is_empty_text else _text_cell(cell, UNCALCULATED)


def _padded(paddings: Mapping[int, str], cell: re.Match[bytes]) -> bytes:
    style = re.search(rb' s="(\d{1,9})"', cell["attributes"])
    code = paddings.get(int(style[1]) if style else 0)
    if code is None or re.search(rb' t="(?!n")', cell["attributes"]):
        return cell[0]
    digits = in_digits(float(cell["value"]))
    whole, _, decimals = digits.partition(".")
    whole_code, point, decimals_code = code.partition(".")
    if float(digits) >= 10**EXACT_DIGITS or len(decimals) > len(decimals_code):
        return cell[0]  # It is shown rounded, so the number says more.
    template, places = re.subn("[0#]", "{}", whole_code.replace(_LITERAL_POINT, "."))
    whole = whole.zfill(places)
    shown = whole[:-places] + template.format(*whole[-places:])
    return _text_cell(cell, shown + point + decimals.ljust(decimals_code.count("0"), "0"))


def _text_cell(cell: re.Match[bytes], text: str) -> bytes:
    attributes = re.sub(rb' t="\w+"', b"", cell["attributes"])
    return b'<c%b t="str"><v>%b</v></c>' % (attributes, text.encode())

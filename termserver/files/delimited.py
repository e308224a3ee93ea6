"""CSV, TSV and their kin.

The csv module does the parsing: unlike polars, it takes a quote in the middle of a cell as text, and it knows
the line that it is on.
"""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

import polars as pl
from charset_normalizer import from_bytes

from termserver.errors import InputError

from .table import (
    MAX_TITLE_ROWS,
    Cells,
    Name,
    Table,
    aliases,
    check_width,
    filled,
    is_header,
    likeliest_header,
    missing_columns,
    tidy,
)

_SEPARATORS = "\t;,|"  # A header that holds two of them is more likely to be split by the earlier.
_ONE_COLUMN = "\0"  # Never in the text, so commas in a lone column's phrases stay.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_OTHER_SCRIPT_CHAOS = 0.5  # Cyrillic, Greek or Chinese read as Windows-1252 scores above this.
_BATCH_CELLS = 100_000


class _QuotingError(InputError):
    pass


def read_delimited(
    data: bytes, source: str, required: Sequence[Name], encoding: str | None, *, bare: bool
) -> Table:
    """With `bare`, a file that has no header is one column, named by the first of `required`."""
    data = _as_utf8(data, source, encoding)
    splits = [
        [_split(line, separator) for separator in _SEPARATORS]
        for line in islice(_lines(data), MAX_TITLE_ROWS + 1)
    ]
    for skipped, ways in enumerate(splits, start=1):
        headers = [
            (cells, way) for cells, way in zip(ways, _SEPARATORS, strict=True) if is_header(cells, required)
        ]
        if headers:
            header, separator = max(headers, key=lambda found: len(found[0]))
            return _read_body(data, source, header, separator if len(header) > 1 else _ONE_COLUMN, skipped)
    likeliest = likeliest_header((cells for ways in splits for cells in ways), required)
    if bare and filled(likeliest) == 1:
        return _read_body(data, source, [aliases(required[0])[0]], _ONE_COLUMN, 0)
    raise missing_columns(source, likeliest, required)


def _as_utf8(data: bytes, source: str, encoding: str | None) -> bytes:
    try:
        text = data.decode(encoding) if encoding else _detected_text(data)
    except LookupError:
        raise InputError(f"There is no encoding named {encoding!r}.") from None
    except UnicodeError as error:
        raise InputError(f"{source} is not in {encoding}: {error}.") from None
    if text is None or "\0" in text:
        tried = encoding or "UTF-8, UTF-16 or Windows-1252"
        raise InputError(
            f"{source} is not text in {tried}, or holds a NUL. Name its encoding with --encoding."
        )
    return text.removeprefix("\ufeff").encode()


def _detected_text(data: bytes) -> str | None:
    encoding = detect_encoding(data)
    return data.decode(encoding) if encoding else None


def detect_encoding(data: bytes) -> str | None:
    # Left to itself, the detector takes short Western files for Big5, and terse UTF-8 for Windows-1252.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    usable = [match for match in matches if match.encoding != "cp1252" or match.chaos < _OTHER_SCRIPT_CHAOS]
    return min((match.encoding for match in usable), key=_ENCODINGS.index, default=None)


def _lines(data: bytes) -> Iterator[str]:
    return io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")


def _split(line: str, separator: str) -> list[str]:
    with suppress(csv.Error):
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    return []


def _read_body(data: bytes, source: str, header: Cells, separator: str, skipped: int) -> Table:
    check_width(source, len(header))
    try:
        body = _collect(_rows(data, source, len(header), separator, skipped, quoted=True), len(header))
    except _QuotingError:
        if separator not in ("\t", _ONE_COLUMN):
            raise
        # Such files are often written with no quoting at all, and then a quote is text.
        body = _collect(_rows(data, source, len(header), separator, skipped, quoted=False), len(header))
    # Empty lines are gone by now. What is left in a lone column is "", which stands for an empty cell.
    return tidy(
        source, header, body.drop("line"), body["line"].cast(pl.UInt32), "line", keep_blank=len(header) == 1
    )


def _rows(
    data: bytes, source: str, width: int, separator: str, skipped: int, *, quoted: bool
) -> Iterator[list[str]]:
    """Each row's cells, and after them the number of the line that it starts on."""
    lines = islice(_lines(data), skipped, None)
    reader = csv.reader(
        lines, delimiter=separator, quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE, strict=True
    )
    line = skipped + 1
    try:
        for cells in reader:
            if len(cells) > width and filled(cells[width:]):
                raise InputError(
                    f"{source}, line {line}: {len(cells)} cells, where the header has {width}. "
                    f"A cell that holds {separator!r} needs double quotes around it."
                )
            if cells:
                if len(cells) != width:
                    cells = (cells + [""] * width)[:width]
                cells.append(str(line))
                yield cells
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise _QuotingError(
            f"{source}, line {line}: a quote is left open, or a cell is too long ({error})."
        ) from None


def _collect(rows: Iterator[list[str]], width: int) -> pl.DataFrame:
    schema = pl.Schema(dict.fromkeys([*map(str, range(width)), "line"], pl.String))
    batches = [schema.to_frame()]
    while batch := list(islice(rows, _BATCH_CELLS // width)):
        batches.append(pl.DataFrame(list(zip(*batch, strict=True)), schema, orient="col"))
    return pl.concat(batches)

"""The one reader of users' tabular files: CSV and its kin, workbooks and Parquet."""

import io
import sys
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from termserver.errors import InputError

from .delimited import read_delimited
from .table import MAX_FILE_BYTES, Name, Table
from .workbooks import read_workbook

__all__ = ["Name", "Table", "read_column", "read_table"]

_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    path: str | Path,
    required: Sequence[Name] = (),
    optional: Sequence[Name] = (),
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Read a file, or standard input for "-", with all its columns. Its content tells its format.

    The header is the first row that has every `required` name; rows above it are a title. An `optional`
    column that is there is checked like a required one: it is unambiguous, and no code in it was rounded.
    """
    return _read(path, required, optional, encoding, sheet, bare=False)


def read_column(
    path: str | Path, name: Name, encoding: str | None = None, sheet: str | None = None
) -> pl.Series:
    """One column of a file as text, or the whole of a one-column file that has no header."""
    return _read(path, [name], [], encoding, sheet, bare=True).text(name)


def _read(
    path: str | Path,
    required: Sequence[Name],
    optional: Sequence[Name],
    encoding: str | None,
    sheet: str | None,
    *,
    bare: bool,
) -> Table:
    source = "standard input" if str(path) == "-" else str(path)
    data = _read_bytes(path, source)
    if data.startswith(_WORKBOOK_MARKS):
        table = read_workbook(data, source, required, optional, sheet, bare=bare)
    elif data.startswith(b"PAR1") and b"\0" in data:
        table = _read_parquet(data, source)
    else:
        table = read_delimited(data, source, required, encoding, bare=bare)
    for name in required:
        table.heading(name)
    for name in optional:
        table.find(name)
    return table


def _read_bytes(path: str | Path, source: str) -> bytes:
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{source} is over the limit of {MAX_FILE_BYTES >> 30} GB. Split it.")
    return data


def _read_parquet(data: bytes, source: str) -> Table:
    try:
        frame = pl.read_parquet(io.BytesIO(data))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise InputError(f"{source} is a damaged Parquet file ({error}).") from None
    return Table(source, frame, frame.columns, pl.int_range(1, frame.height + 1, eager=True))

"""The one writer of tabular files. A file's name tells its format."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import BinaryIO

import polars as pl

from termserver.errors import InputError

from .replacing import check_writable, replacing
from .sheets import MAX_SHEET_ROWS, new_workbook, write_sheet

BLOCK_ROWS = 50_000


def write_table(frame: pl.DataFrame, path: Path) -> None:
    """An existing file is replaced only once the new one is whole."""
    check_output(path, frame.height)
    with replacing(path) as file:
        WRITERS[path.suffix.lower()](frame, file)


def check_output(path: Path, rows: int = 0) -> None:
    """Refuse what `write_table` would, before the work of making the rows."""
    check_writable(path)
    if path.suffix.lower() not in WRITERS:
        endings = ", ".join(filter(None, WRITERS))
        raise InputError(f"Cannot tell which format to write {path} in. End its name with one of {endings}.")
    if path.suffix.lower() == ".xlsx" and rows >= MAX_SHEET_ROWS:
        raise InputError(f"{rows:,} rows are more than an Excel sheet holds. Write .csv or .parquet instead.")


def write_delimited(frame: pl.DataFrame, file: BinaryIO, separator: str = ",") -> None:
    """UTF-8, with every cell unchanged."""
    for start in range(0, max(frame.height, 1), BLOCK_ROWS):
        block = flattened(frame.slice(start, BLOCK_ROWS))
        file.write(block.write_csv(separator=separator, include_header=start == 0).encode())


def flattened(frame: pl.DataFrame) -> pl.DataFrame:
    """With what a cell cannot hold turned into text. A list's items are joined by `|`."""
    return pl.DataFrame([_flat(column) for column in frame])


def _flat(column: pl.Series) -> pl.Series:
    if column.dtype == pl.List(pl.String):
        return column.list.join("|").replace("", None)
    if column.dtype == pl.Binary:
        return column.bin.encode("hex")
    if column.dtype == pl.Duration:
        return column.dt.to_string("iso")
    if column.dtype.is_nested():
        wrapped = pl.DataFrame({"v": column}).to_struct()
        as_json = wrapped.struct.json_encode().str.strip_prefix('{"v":').str.strip_suffix("}")
        return as_json.replace("null", None).alias(column.name)
    return column


def _write_workbook(frame: pl.DataFrame, file: BinaryIO) -> None:
    with new_workbook(file) as workbook:
        write_sheet(workbook, "Sheet1", flattened(frame))


WRITERS: dict[str, Callable[[pl.DataFrame, BinaryIO], object]] = {
    "": write_delimited,
    ".csv": write_delimited,
    ".tsv": partial(write_delimited, separator="\t"),
    ".txt": partial(write_delimited, separator="\t"),
    ".xlsx": _write_workbook,
    ".parquet": lambda frame, file: frame.write_parquet(file),
    ".json": lambda frame, file: file.write(frame.write_json().encode()),
}

"""Parsing one file into typed rows.

A block is first parsed in one call. Only a block that fails is taken line by line, to name the fault.
"""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain

import polars as pl

from termserver.errors import InputError
from termserver.progress import Advance

from ..blocks import Block, count, decode, line_blocks, read_ahead, readable, split_lines
from .archives import Entry
from .layouts import Layout, blank_layout, lacking, recognise
from .packages import field_pattern

MAX_COLUMNS = 200
_SPREADSHEET_NUMBER = re.compile(r"\d[.,]?\d*E\+\d+|9\d{14}000", re.IGNORECASE)
_NEEDED_FILE = re.compile(r"refset|concept|description|definition|relationship", re.IGNORECASE)


def read_rows(file: Entry, advance: Advance) -> Iterator[tuple[str | None, pl.DataFrame]]:
    """The file's rows in blocks, each with its table: None for a file that has rows of no use here."""
    with (
        readable(file.path),
        file.open() as stream,
        closing(read_ahead(line_blocks(stream, file.path))) as blocks,
    ):
        header, rest = _split_header(next(blocks, Block(b"", 1)), file)
        layout = recognise(header, field_pattern(file)) if len(header) <= MAX_COLUMNS else None
        if header and not layout and (_NEEDED_FILE.search(file.name) or "2_" not in file.name):
            fault = _header_fault(header)
            raise InputError(f"{file.path}, line {rest.first_line - 1}: this is not an RF2 header. {fault}")
        for block in chain([rest], blocks):
            if layout:
                yield layout.table, _parse(block, layout, file.path)
            elif block.data.strip():
                yield None, pl.DataFrame()
            advance(len(block.data))


def no_rows(table: str) -> pl.DataFrame:
    return _parse(Block(b"", 1), blank_layout(table), table)


def _split_header(block: Block, file: Entry) -> tuple[list[str], Block]:
    start = len(block.data) - len(block.data.lstrip())
    line_number = 1 + block.data.count(b"\n", 0, start)
    line, _, rest = block.data[start:].partition(b"\n")
    text = decode(Block(line, line_number), file.path).strip()
    return [heading.strip() for heading in text.split("\t")] if text else [], Block(rest, line_number + 1)


def _header_fault(header: list[str]) -> str:
    if len(header) > MAX_COLUMNS:
        return f"It has more columns than the limit of {MAX_COLUMNS}."
    if len(header) == 1:
        return "Its columns must be separated by tabs."
    missing = lacking(header)
    return (
        f"It lacks {', '.join(missing)}."
        if missing
        else "It names a column twice, or lines do not end in LF."
    )


def _parse(block: Block, layout: Layout, path: str) -> pl.DataFrame:
    rows = None
    with suppress(pl.exceptions.PolarsError):
        rows = _parse_clean(block.data, layout)
    if rows is None:
        rows = _parse_by_line(block, layout, path)
    return rows.select(**layout.columns)


def _parse_clean(data: bytes, layout: Layout) -> pl.DataFrame | None:
    schema = {str(position): field.dtype for position, field in enumerate(layout.fields.values())}
    raw = pl.read_csv(data, has_header=False, separator="\t", quote_char=None, schema=schema)
    if raw["0"].has_nulls():
        raw = raw.filter(pl.any_horizontal(pl.all().is_not_null()))
    # polars refuses a row with too many columns, but pads one with too few.
    if count(data, "\t") != raw.height * (raw.width - 1) or b"\0" in data:
        return None
    rows = _convert(raw, layout)
    for before, after, field in zip(raw, rows, layout.fields.values(), strict=True):
        if after.null_count() > (0 if field.required else before.null_count()):
            return None
    return rows


def _convert(raw: pl.DataFrame, layout: Layout) -> pl.DataFrame:
    return raw.select(
        field.convert(pl.col(name).cast(field.dtype, strict=False)).alias(name)
        for name, field in zip(raw.columns, layout.fields.values(), strict=True)
    )


def _parse_by_line(block: Block, layout: Layout, path: str) -> pl.DataFrame:
    lines, width = split_lines(block, path), len(layout.fields)
    ragged = lines.select("line", width=pl.col("text").str.count_matches("\t") + 1).filter(
        pl.col("width") != width
    )
    if not ragged.is_empty():
        line, found = ragged.row(0)
        raise InputError(f"{path}, line {line}: {found} columns, where the header has {width}.")
    cells = lines["text"].str.splitn("\t", width).struct.rename_fields([str(n) for n in range(width)])
    raw = cells.struct.unnest().select(pl.all().replace("", None))
    rows = _convert(raw, layout)
    faults = []
    for text, value, (heading, field) in zip(raw, rows, layout.fields.items(), strict=True):
        wrong = value.is_null() if field.required else value.is_null() & text.is_not_null()
        faults += [(row, heading, text[row] or "", field.expected) for row in wrong.arg_true().head(1)]
    if faults:
        row, heading, cell, expected = min(faults, key=lambda fault: fault[0])
        hint = (
            " A spreadsheet has rounded it: use the original file."
            if _SPREADSHEET_NUMBER.fullmatch(cell)
            else ""
        )
        raise InputError(
            f"{path}, line {lines['line'][row]}: {heading} {cell[:60]!r} is not {expected}.{hint}"
        )
    return rows

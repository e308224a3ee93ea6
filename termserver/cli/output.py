"""Rows on stdout, as a table, CSV or JSON."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from datetime import datetime
from typing import Any

import click
from rich.cells import cell_len

# With the controls of direction: one that is left open would show the rest of its row, codes too, backwards.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def chosen_format() -> str:
    return str(click.get_current_context().meta.get("format", "table"))


def columns_of(row_type: Any) -> list[str]:
    return [field.name for field in fields(row_type)]


def values_of(row: Any) -> list[Any]:
    return [getattr(row, column) for column in row.__dataclass_fields__]


def print_results(row_type: Any, results: Iterable[Any]) -> None:
    """Print instances of a dataclass."""
    print_rows(columns_of(row_type), map(values_of, results))


def print_rows(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """CSV and JSON are streamed."""
    {"table": _print_table, "csv": _print_csv, "json": _print_json}[chosen_format()](columns, rows)


def as_cell(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case list():
            return "|".join(map(as_cell, value))
        case Mapping():
            return json.dumps(value, ensure_ascii=False)
        case datetime():
            return value.isoformat(timespec="seconds")
        case _:
            return str(value)


def printable(text: str) -> str:
    """Without what a terminal would obey."""
    return CONTROL_CHARACTERS.sub(" ", text)


def _print_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(map(as_cell, row) for row in rows)


def _print_json(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    opening = "[\n"
    for row in rows:
        flat = json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False, default=as_cell)
        sys.stdout.write(f"{opening}  {flat}")
        opening = ",\n"
    print("[]" if opening == "[\n" else "\n]")


def _print_table(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Never wrapped or cut, so that codes can be copied. A column that no row fills is left out."""
    cells = [[printable(as_cell(value)) for value in row] for row in rows]
    shown = [column for column in zip(columns, *cells, strict=True) if not cells or any(column[1:])]
    widths = [max(map(cell_len, column)) for column in shown]
    for line in zip(*shown, strict=True):
        print(
            "  ".join(
                cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
            ).rstrip()
        )

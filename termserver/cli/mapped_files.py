"""What `map --input` takes and prints."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from termserver.cli.options import client, encoding_option, sheet_option, together
from termserver.cli.output import print_rows
from termserver.client import DEFAULT_CONNECTIONS

if TYPE_CHECKING:
    import polars as pl

FILE = click.Path(path_type=Path, allow_dash=True)

file_options = together(
    click.option("-i", "--input", type=FILE, help="CSV, TSV, Excel or Parquet; - for standard input."),
    click.option("--column", help="The input's column of phrases."),
    click.option("--within-column", help="A column with each row's own codes to stay within, or scope name."),
    click.option("-o", "--output", type=FILE, help="A .csv, .tsv, .xlsx, .parquet or .json file."),
    encoding_option,
    sheet_option,
    click.option(
        "--connections", type=click.IntRange(1, 256), help=f"To map on. [default: {DEFAULT_CONNECTIONS}]"
    ),
)
FILE_OPTIONS = ("input", "column", "within_column", "output", "encoding", "sheet", "connections")


def map_file(connections: int | None, output: Path | None, **options: Any) -> None:
    if options["column"] is None:
        raise click.UsageError("--input needs --column, to say which column holds the phrases.")
    output = None if str(output) == "-" else output
    mapped = client(connections or DEFAULT_CONNECTIONS).map_file(output=output, **options)
    if output is None:
        print_frame(mapped.frame)
    click.echo(counted("rows", {"auto": 0, "review": 0, "no_match": 0, **mapped.counts}), err=True)


def print_frame(frame: "pl.DataFrame") -> None:
    """Without --format: a table on a terminal, and CSV for a program."""
    from termserver.files.writing import write_delimited

    chosen = click.get_current_context().meta.setdefault("format", "table" if sys.stdout.isatty() else "csv")
    if chosen == "csv":
        write_delimited(frame, sys.stdout.buffer)
    else:
        print_rows(frame.columns, frame.iter_rows())


def counted(things: str, counts: Mapping[str, int]) -> str:
    parts = ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in counts.items())
    return f"{sum(counts.values()):,} {things}" + (f": {parts}." if parts else ".")

"""What `map --input` takes and prints."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from termserver.cli.options import client, encoding_option, sheet_option, together
from termserver.cli.output import print_rows
from termserver.client import DEFAULT_CONNECTIONS
from termserver.db.address import Address

if TYPE_CHECKING:
    import polars as pl

FILE = click.Path(path_type=Path, allow_dash=True)
MAX_DEFAULT_CONNECTIONS = 8  # Leaves the embedded server room for other jobs.

source_uri_option = click.option(
    "--source-uri", metavar="URI", help="The URI of your own codes, for FHIR and SSSOM. The map set keeps it."
)
file_options = together(
    click.option("-i", "--input", type=FILE, help="CSV, TSV, Excel or Parquet; - for standard input."),
    click.option("--column", help="The input's column of phrases."),
    click.option("--within-column", help="A column with each row's own codes to stay within, or scope name."),
    click.option("-o", "--output", type=FILE, help="A .csv, .tsv, .xlsx, .parquet or .json file."),
    click.option("--mapset", metavar="NAME", help="Store the result in this map set, and use its decisions."),
    click.option("--code-column", help="For --mapset: the input's column of local codes."),
    click.option("--frequency-column", help="For --mapset: how often each code is used. [default: its rows]"),
    source_uri_option,
    encoding_option,
    sheet_option,
    click.option(
        "--connections",
        type=click.IntRange(1, 256),
        help=f"To map on. [default: one a core, up to {MAX_DEFAULT_CONNECTIONS}, on the embedded server; "
        f"else {DEFAULT_CONNECTIONS}]",
    ),
)
MAPSET_OPTIONS = ("code_column", "frequency_column", "source_uri")
FILE_OPTIONS = (
    *("input", "column", "within_column", "output", "encoding", "sheet", "connections"),
    *("mapset", *MAPSET_OPTIONS),
)


def default_connections(url: str | None) -> int:
    """Each keeps one of the server's cores busy, and only the embedded server's are known."""
    if Address.resolve(url).home is None:
        return DEFAULT_CONNECTIONS
    return min(os.cpu_count() or 1, MAX_DEFAULT_CONNECTIONS)


def map_file(connections: int | None, output: Path | None, mapset: str | None, **options: Any) -> None:
    if options["column"] is None:
        raise click.UsageError("--input needs --column, to say which column holds the phrases.")
    output = None if str(output) == "-" else output
    ts = client(connections or default_connections(click.get_current_context().meta.get("url")))
    if mapset is None:
        refuse_without("--mapset NAME", {name: options.pop(name) for name in MAPSET_OPTIONS})
        mapped = ts.map_file(output=output, **options)
    else:
        if options["code_column"] is None:
            raise click.UsageError("--mapset needs --code-column, to say which column holds the local codes.")
        if options.pop("metric") != "cosine":
            raise click.UsageError("--metric cannot go with --mapset.")
        mapped = ts.mapset(mapset).map_file(output=output, **options)
    if output is None:
        print_frame(mapped.frame)
    click.echo(
        counted("rows", {"auto": 0, "review": 0, "no_match": 0, **dict(sorted(mapped.counts.items()))}),
        err=True,
    )


def refuse_without(needed: str, options: Mapping[str, object]) -> None:
    for name, value in options.items():
        if value is not None:
            raise click.UsageError(f"--{name.replace('_', '-')} needs {needed}.")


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
    total = sum(counts.values())
    return f"{total:,} {things.removesuffix('s') if total == 1 else things}" + (
        f": {parts}." if parts else "."
    )

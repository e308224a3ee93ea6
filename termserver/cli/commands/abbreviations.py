"""`abbreviations`: what the default mapper writes out."""

from pathlib import Path
from typing import Any

import click

from termserver.cli.app import main
from termserver.cli.options import (
    EXISTING_FILE,
    client,
    database_options,
    encoding_option,
    query_options,
    sheet_option,
)
from termserver.cli.output import print_results
from termserver.results import Abbreviation


@main.group()
def abbreviations() -> None:
    """The abbreviations that are written out before a phrase is mapped."""


@abbreviations.command("import")
@click.argument("file", type=EXISTING_FILE)
@click.option("--replace", is_flag=True, help="Forget those that were imported earlier.")
@encoding_option
@sheet_option
@database_options
def import_abbreviations(file: Path, **options: Any) -> None:
    """Add your own, from a table with the columns abbreviation and meaning. No training is needed."""
    click.echo(f"Imported {client().import_abbreviations(file, **options):,} abbreviations.", err=True)


@abbreviations.command("list")
@query_options
def list_abbreviations() -> None:
    """List those in force: your own, then the built-in and learned ones."""
    print_results(Abbreviation, client().abbreviations())

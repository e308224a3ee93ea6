"""`train termvec` and `abbreviations`: what the default mapper learns from."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from termserver.cli.app import main
from termserver.cli.commands.train import run_training, seed_option, train
from termserver.cli.options import (
    EXISTING_FILE,
    client,
    corpus_option,
    database_options,
    encoding_option,
    query_options,
    sheet_option,
)
from termserver.cli.output import print_results, printable
from termserver.client import Client
from termserver.client.reading import Abbreviation


@train.command()
@click.option(
    "--examples",
    type=EXISTING_FILE,
    help="Labelled rows, with the columns phrase and code. They replace those kept from earlier.",
)
@click.option(
    "--mapset",
    "mapsets",
    multiple=True,
    metavar="NAME",
    callback=lambda context, option, names: ",".join(names) or None,
    help="Also learn from this map set's reviewed texts, which every reader of the model can then see.",
)
@corpus_option
@click.option("--epochs", type=click.IntRange(1), help="The most passes over the terms. [default: 8]")
@seed_option
@database_options
def termvec(**settings: Any) -> None:
    """The default mapper."""
    run_training("termvec", settings)


def print_explanations(ts: Client, phrases: Sequence[str], model: str | None, **restriction: Any) -> None:
    """On stderr, so that the matches on stdout stay one table."""
    if model not in (None, "termvec"):
        raise click.UsageError(f"--explain is for termvec. {model} ranks by similarity alone.")
    for phrase in phrases:
        reasons = [f"  {reason.topic:<14} {reason.detail}" for reason in ts.explain(phrase, **restriction)]
        click.echo("\n".join(map(printable, [phrase, *reasons, ""])), err=True)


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

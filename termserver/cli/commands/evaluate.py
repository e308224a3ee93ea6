"""`evaluate`, `plot` and `encode`."""

from pathlib import Path
from typing import Any

import click

from termserver.cli.app import main
from termserver.cli.commands.train import seed_option, text2node_options
from termserver.cli.options import (
    EXISTING_FILE,
    client,
    database_options,
    encoding_option,
    k_option,
    metric_option,
    model_option,
    query_options,
    restriction_options,
    sheet_option,
)
from termserver.cli.output import print_rows
from termserver.evaluation.report import Figure, Miss
from termserver.models.names import PROTOCOLS

NEW_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


@main.command()
@click.option("--gold", type=EXISTING_FILE, help="A file with the columns phrase and code.")
@click.option(
    "--protocol", type=click.Choice([*PROTOCOLS, "links"]), help="What to hold out and train without."
)
@click.option("--misses", type=NEW_FILE, help="Write the wrong answers to this file.")
@model_option
@k_option(50)
@restriction_options
@click.option("--reduced", is_flag=True, help="Search only the concepts that are right for some phrase.")
@metric_option
@click.option("--exact-names/--no-exact-names", default=True, help="Without them: text2node's network alone.")
@click.option("--distances/--no-distances", default=True, help="Measure graph distances.")
@click.option(
    "--size", type=click.IntRange(1), help="How many phrases, or concepts for zero-shot, to hold out."
)
@seed_option
@text2node_options
@encoding_option
@sheet_option
@query_options
def evaluate(gold: Path | None, misses: Path | None, seed: int | None, **options: Any) -> None:
    """Measure a model on a gold file, or on descriptions or edges that are held out of its training."""
    import polars as pl

    from termserver.evaluation.gold import read_gold
    from termserver.files.writing import check_output, write_table

    seed = 1 if seed is None else seed
    if options["protocol"] == "links":
        if gold or misses or options["model"] not in (None, "node2vec"):
            raise click.UsageError("--protocol links measures node2vec, and has no gold file or misses.")
        print_rows(Figure._fields, [client().link_auc(seed)])
        return
    if misses:
        check_output(misses)
        if gold and misses.exists() and misses.samefile(gold):
            raise click.UsageError("--misses would write over the gold file.")
    reading = options.pop("encoding"), options.pop("sheet")
    settings = {name: value for name in ("arch", "words", "recipe") if (value := options.pop(name))}
    cases = read_gold(gold, *reading) if gold else None
    report = client().evaluate(cases, seed=seed, settings=settings, **options)
    print_rows(Figure._fields, report.figures())
    if misses:
        write_table(
            pl.DataFrame(report.misses(), Miss._fields, orient="row", infer_schema_length=None), misses
        )


@main.command()
@click.argument("phrase")
@click.option("-o", "--output", "path", type=NEW_FILE, required=True, help="A .png, .svg or .pdf file.")
@k_option(30)
@model_option
@restriction_options
@database_options
def plot(**options: Any) -> None:
    """Draw a phrase among its nearest concepts, with t-SNE."""
    client().plot(**options)
    click.echo(f"Wrote {options['path']}.", err=True)


@main.command()
@click.option("--table", required=True, help="As in SQL: codes, or staging.codes.")
@click.option("--column", required=True, help="The column that holds the phrases.")
@click.option("--into", default="embedding", show_default=True, help="The column for the vectors.")
@model_option
@database_options
def encode(**options: Any) -> None:
    """Write the vectors of a table's phrases into a pgvector column, for `nearest`."""
    done = client().encode(**options)
    click.echo(
        f"Encoded {done.rows:,} rows of {done.table} into {done.embedding_column}, with "
        f"{done.model_id_column} {done.model_id}. {done.rows_without_vector:,} had no known word.",
        err=True,
    )

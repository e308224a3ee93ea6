"""`map`: from phrases to concepts."""

from collections.abc import Sequence
from typing import Any

import click

from termserver.cli.app import main
from termserver.cli.mapped_files import FILE_OPTIONS, file_options, map_file, refuse_without
from termserver.cli.options import (
    client,
    metric_option,
    model_option,
    query_options,
    restriction_options,
)
from termserver.cli.output import columns_of, print_rows, printable, values_of
from termserver.client import Client
from termserver.mapping import valid_unicode
from termserver.results import HierarchyMatch, Match


@main.command("map")
@click.argument("phrases", nargs=-1, type=valid_unicode)
@click.option("-k", type=int, help="How many results. [default: 5, or 1 with --input]")
@model_option
@metric_option
@restriction_options
@click.option(
    "--per-hierarchy", type=int, metavar="N", help="The best N of each top-level hierarchy instead."
)
@click.option("--explain", is_flag=True, help="Also show how termvec read each phrase, and why a match won.")
@file_options
@query_options
def map_command(
    phrases: Sequence[str],
    k: int | None,
    per_hierarchy: int | None,
    metric: str,
    explain: bool,
    **options: Any,
) -> None:
    """Find the concepts that phrases mean: those given, or a column of a file."""
    of_file = {name: options.pop(name) for name in FILE_OPTIONS}
    if of_file["input"] is not None:
        if phrases or explain or per_hierarchy is not None:
            raise click.UsageError("--input cannot go with phrases, --explain or --per-hierarchy.")
        map_file(k=1 if k is None else k, metric=metric, **of_file, **options)
        return
    refuse_without("--input FILE", of_file)
    if not phrases:
        raise click.UsageError("Give some phrases, or --input FILE --column COL.")
    if per_hierarchy is not None and metric != "cosine":
        raise click.UsageError("--metric cannot go with --per-hierarchy.")
    ts, k = client(), 5 if k is None else k
    if explain:
        _print_explanations(ts, phrases, **options)
    if per_hierarchy is None:
        _print_matches(Match, phrases, list(ts.map_many(phrases, k, metric=metric, **options)))
    else:
        _print_matches(
            HierarchyMatch, phrases, [ts.map_per_hierarchy(p, per_hierarchy, **options) for p in phrases]
        )


def _print_matches(row_type: type[Match], phrases: Sequence[str], results: Sequence[Sequence[Match]]) -> None:
    rows = (
        [phrase, *values_of(match)]
        for phrase, matches in zip(phrases, results, strict=True)
        for match in matches
    )
    print_rows(["phrase", *columns_of(row_type)], rows)


def _print_explanations(ts: Client, phrases: Sequence[str], model: str | None, **restriction: Any) -> None:
    """On stderr, so that the matches on stdout stay one table."""
    if model not in (None, "termvec"):
        raise click.UsageError(f"--explain is for termvec. {model} ranks by similarity alone.")
    for phrase in phrases:
        reasons = [f"  {reason.topic:<14} {reason.detail}" for reason in ts.explain(phrase, **restriction)]
        click.echo("\n".join(map(printable, [phrase, *reasons, ""])), err=True)

"""`map`: from phrases to concepts."""

from collections.abc import Sequence
from typing import Any

import click

from termserver.cli.app import main
from termserver.cli.options import (
    client,
    k_option,
    metric_option,
    model_option,
    query_options,
    restriction_options,
)
from termserver.cli.output import columns_of, print_rows, values_of
from termserver.results import HierarchyMatch, Match


@main.command("map")
@click.argument("phrases", nargs=-1, required=True)
@k_option(5)
@model_option
@metric_option
@restriction_options
@click.option(
    "--per-hierarchy", type=int, metavar="N", help="The best N of each top-level hierarchy instead."
)
@query_options
def map_command(
    phrases: Sequence[str], k: int, per_hierarchy: int | None, metric: str, **options: Any
) -> None:
    """Find the concepts that phrases mean."""
    ts = client()
    if per_hierarchy is None:
        print_matches(Match, phrases, list(ts.map_many(phrases, k, metric=metric, **options)))
    else:
        print_matches(
            HierarchyMatch, phrases, [ts.map_per_hierarchy(p, per_hierarchy, **options) for p in phrases]
        )


def print_matches(row_type: type[Match], phrases: Sequence[str], results: Sequence[Sequence[Match]]) -> None:
    rows = (
        [phrase, *values_of(match)]
        for phrase, matches in zip(phrases, results, strict=True)
        for match in matches
    )
    print_rows(["phrase", *columns_of(row_type)], rows)

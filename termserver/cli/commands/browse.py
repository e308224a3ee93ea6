"""Commands that find concepts by name, by map, or by their place in the graph."""

from typing import Any

import click

from termserver.cli.app import main
from termserver.cli.options import client, k_option, model_option, query_options, restriction_options
from termserver.cli.output import chosen_format, print_results, print_rows
from termserver.results import ConceptRow, PathStep, SearchHit, SimilarConcept, SimilarWord, Translation


@main.command()
@click.argument("text", nargs=-1, required=True)
@k_option(10)
@restriction_options
@query_options
def search(text: tuple[str, ...], k: int, **restriction: Any) -> None:
    """Find concepts by the first letters of their words."""
    print_results(SearchHit, client().search(" ".join(text), k, **restriction))


@main.command()
@click.argument("code")
@k_option(10)
@model_option
@click.option("--word", is_flag=True, help="CODE is a word: list the nearest words of the vocabulary.")
@query_options
def similar(code: str, k: int, model: str | None, word: bool) -> None:
    """List a concept's nearest neighbours."""
    if word:
        print_results(SimilarWord, client().similar_words(code, k, model))
    else:
        print_results(SimilarConcept, client().similar(code, k, model))


@main.command()
@click.argument("code")
@query_options
def ancestors(code: str) -> None:
    """List everything that a concept is a kind of."""
    print_results(ConceptRow, client().ancestors(code))


@main.command()
@click.argument("code")
@query_options
def descendants(code: str) -> None:
    """List every kind of a concept."""
    print_results(ConceptRow, client().descendants(code))


@main.command()
@click.argument("a")
@click.argument("b")
@click.option("--is-a", is_flag=True, help="Follow is-a relationships only.")
@click.option("--path", is_flag=True, help="List the concepts on a shortest path.")
@query_options
def distance(a: str, b: str, is_a: bool, path: bool) -> None:
    """Count the relationships between two concepts."""
    if path:
        steps = client().path(a, b, is_a)
        print_results(PathStep, steps)
        is_joined = bool(steps)
    else:
        length = client().distance(a, b, is_a)
        is_joined = length is not None
        if chosen_format() != "table":
            print_rows(["a", "b", "distance"], [[a, b, length]])
        elif is_joined:
            click.echo(length)
    if not is_joined:
        click.echo(f"No path joins {a} and {b}.", err=True)


@main.command()
@click.argument("code")
@click.option("--refset", metavar="CODE", help="Only this map.")
@click.option(
    "--reverse", is_flag=True, help="Look up the concepts that are mapped to CODE. Not an equivalence."
)
@query_options
def translate(code: str, refset: str | None, reverse: bool) -> None:
    """Follow map refsets, such as SNOMED CT to ICD-10."""
    print_results(Translation, client().translate(code, refset, reverse=reverse))

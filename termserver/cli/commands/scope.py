"""`scope`: named sets of concepts."""

from pathlib import Path

import click

from termserver.cli.app import main
from termserver.cli.options import client, database_options, encoding_option, query_options, sheet_option
from termserver.cli.output import print_results
from termserver.results import ScopeRow


@main.group()
def scope() -> None:
    """Name a set of concepts, to restrict searches to."""


@scope.command()
@click.argument("name")
@click.argument("codes", nargs=-1)
@click.option("--input", "file", type=click.Path(path_type=Path), help="A file with a column of codes.")
@click.option("--descendants", is_flag=True, help="Take in the codes' descendants too.")
@click.option("--ecl", metavar="EXPRESSION", help="Define it by an ECL expression instead.")
@click.option("--replace", is_flag=True, help="Redefine the scope if it exists.")
@encoding_option
@sheet_option
@database_options
def create(
    name: str,
    codes: tuple[str, ...],
    file: Path | None,
    descendants: bool,
    ecl: str | None,
    replace: bool,
    encoding: str | None,
    sheet: str | None,
) -> None:
    """Create a scope from codes or from ECL. It follows new releases."""
    if file:
        from termserver.files.reading import read_column

        codes += tuple(read_column(file, ("code", "concept_code"), encoding, sheet).drop_nulls())
    created = client().create_scope(name, codes or None, descendants=descendants, ecl=ecl, replace=replace)
    click.echo(f"Scope {name} has {created.concepts:,} concepts.", err=True)


@scope.command("list")
@query_options
def list_scopes() -> None:
    """List a terminology's scopes."""
    print_results(ScopeRow, client().scopes())


@scope.command()
@click.argument("name")
@database_options
def drop(name: str) -> None:
    """Remove a scope."""
    client().drop_scope(name)
    click.echo(f"Dropped scope {name}.", err=True)

"""`ecl`: the concepts of an expression constraint."""

import sys

import click

from termserver.cli.app import main
from termserver.cli.options import client, query_options
from termserver.cli.output import print_results
from termserver.results import ConceptRow


@main.command()
@click.argument("expression")
@click.option("--sql", is_flag=True, help="Print the query instead of running it.")
@query_options
def ecl(expression: str, sql: bool) -> None:
    """List the concepts of an ECL expression, such as "<< 73211009". With -, read it from stdin."""
    if expression == "-":
        expression = sys.stdin.buffer.read().decode(errors="surrogateescape")
    if sql:
        click.echo(client().ecl_sql(expression))
    else:
        print_results(ConceptRow, client().ecl(expression))

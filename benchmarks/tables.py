"""Markdown tables, as the docs hold them."""

from collections.abc import Iterable, Sequence

import click

from termserver.evaluation.report import Figure


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints each row as it comes."""
    click.echo(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        click.echo(f"| {' | '.join(map(cell, row))} |")


def cell(value: object) -> str:
    value = value.value if isinstance(value, Figure) else value
    return "-" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)

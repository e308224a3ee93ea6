"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from termserver.cli.terminal import Terminal
from termserver.client import DEFAULT_CONNECTIONS, Client, connect
from termserver.models.names import METRICS, MODELS

Command = TypeVar("Command", bound=Callable[..., Any])

EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _shared_option(*names: str, **settings: Any) -> Callable[[Command], Command]:
    """An option that may stand before or after the command's name, and is read where it is needed."""

    def keep(context: click.Context, option: click.Parameter, value: object) -> None:
        if value is not None:
            context.meta[str(option.name)] = value

    return click.option(*names, expose_value=False, callback=keep, **settings)


url_option = _shared_option(
    "--url", metavar="URL", help="PostgreSQL to use. [default: TERMSERVER_URL, else embedded]"
)
terminology_option = _shared_option(
    "-t",
    "--terminology",
    metavar="NAME[@VERSION]",
    help="[default: TERMSERVER_TERMINOLOGY, else the only one]",
)
format_option = _shared_option(
    "--format", type=click.Choice(["table", "csv", "json"]), help="[default: table]"
)
database_options = together(terminology_option, url_option)
query_options = together(format_option, database_options)

model_option = click.option("--model", type=click.Choice(MODELS))
metric_option = click.option("--metric", type=click.Choice(METRICS), default="cosine", help="For text2node.")
corpus_option = click.option(
    "--corpus", type=EXISTING_FILE, help="More text to learn from, one document a line."
)
encoding_option = click.option("--encoding", help="The file's encoding. [default: detected]")
sheet_option = click.option("--sheet", help="The workbook's sheet.")
restriction_options = together(
    click.option(
        "--within",
        multiple=True,
        metavar="CODE",
        callback=lambda context, option, codes: codes or None,
        help="Only this concept and its descendants. May be repeated.",
    ),
    click.option("--leaves", is_flag=True, help="Only concepts without children."),
    click.option("--scope", metavar="NAME", help="Only the concepts of a named scope."),
    click.option("--ecl", metavar="EXPRESSION", help="Only the concepts of an ECL expression."),
)


def k_option(default: int) -> Callable[[Command], Command]:
    return click.option("-k", type=int, default=default, show_default=True, help="How many results.")


def client(connections: int = DEFAULT_CONNECTIONS) -> Client:
    """The client that --url and -t ask for. It is closed when the command ends."""
    context = click.get_current_context()
    return context.with_resource(
        connect(
            context.meta.get("url"),
            context.meta.get("terminology"),
            connections=connections,
            progress=Terminal(),
        )
    )

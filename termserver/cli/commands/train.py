"""`train`: one subcommand per model."""

from typing import Any

import click

from termserver.cli.app import main
from termserver.cli.options import client, corpus_option, database_options

seed_option = click.option("--seed", type=click.IntRange(0, 2**31 - 1))


@main.group()
def train() -> None:
    """Train a model beside the live one, then switch to it. Later releases reuse the settings."""


def run_training(model: str, settings: dict[str, Any]) -> None:
    model_id = client().train(model, **settings)
    click.echo(f"Trained {model}. Its model_id is {model_id}.", err=True)


@train.command()
@corpus_option
@seed_option
@database_options
def snomed2vec(**settings: Any) -> None:
    """Sums of skip-gram word vectors."""
    run_training("snomed2vec", settings)


@train.command()
@click.option("--walks", type=click.IntRange(1), help="Walks from each concept. [default: 10]")
@seed_option
@database_options
def node2vec(**settings: Any) -> None:
    """A vector for each concept's place in the graph."""
    run_training("node2vec", settings)

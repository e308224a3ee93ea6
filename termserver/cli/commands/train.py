"""`train`: one subcommand per model."""

from typing import Any

import click

from termserver.cli.app import main
from termserver.cli.options import EXISTING_FILE, client, corpus_option, database_options, together
from termserver.models.names import ARCHITECTURES, RECIPES, WORD_METHODS

seed_option = click.option("--seed", type=int)
words_option = click.option(
    "--words",
    type=click.Choice(WORD_METHODS),
    help="How word vectors are learned. [default: skipgram for snomed2vec, fasttext for text2node]",
)
word_vectors_option = click.option(
    "--word-vectors", type=EXISTING_FILE, help="Pretrained ones instead: word2vec, GloVe or FastText."
)
recipe_option = click.option(
    "--recipe", type=click.Choice(RECIPES), help="`paper` trains as the model's paper does. [default: tuned]"
)
text2node_options = together(
    click.option("--arch", type=click.Choice(ARCHITECTURES), help="Text2Node's network. [default: bilstm]"),
    words_option,
    recipe_option,
)


@main.group()
def train() -> None:
    """Train a model beside the live one, then switch to it. Later releases reuse the settings."""


def _train(model: str, settings: dict[str, Any]) -> None:
    model_id = client().train(model, **settings)
    click.echo(f"Trained {model}. Its model_id is {model_id}.", err=True)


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
    _train("termvec", settings)


@train.command()
@words_option
@recipe_option
@corpus_option
@word_vectors_option
@seed_option
@database_options
def snomed2vec(**settings: Any) -> None:
    """Sums of word vectors."""
    _train("snomed2vec", settings)


@train.command()
@click.option("--walks", type=int, help="Walks from each concept. [default: 10]")
@click.option("--length", type=int, help="Steps in a walk. [default: 20]")
@click.option("-p", "--p", type=float, help="Above 1, walks turn back less. [default: 1]")
@click.option("-q", "--q", type=float, help="Above 1, walks stay nearer home. [default: 1]")
@click.option(
    "--separate-twins", is_flag=True, help="Tell concepts with the same edges apart by their words."
)
@seed_option
@database_options
def node2vec(**settings: Any) -> None:
    """A vector for each concept's place in the graph."""
    _train("node2vec", settings)


@train.command()
@text2node_options
@corpus_option
@word_vectors_option
@click.option("--epochs", type=int, help="The most epochs; it stops earlier by itself. [default: 50]")
@seed_option
@database_options
def text2node(**settings: Any) -> None:
    """A network from a phrase to a point among the node2vec vectors."""
    _train("text2node", settings)

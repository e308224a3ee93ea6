"""`load`: one subcommand per format."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import click

from termserver.cli.app import main
from termserver.cli.options import client, corpus_option, encoding_option, sheet_option, together, url_option
from termserver.results import LoadReport

PATH = click.Path(path_type=Path)

load_options = together(
    click.option(
        "--name", "-t", help="The terminology's name. [default: snomed for RF2, else the file's stem]"
    ),
    click.option("--version", help="[default: the release's own date, else a hash of its content]"),
    click.option("--train", metavar="MODEL,...", help="[default: termvec,snomed2vec,node2vec]"),
    click.option("--no-train", is_flag=True, help="Train no model."),
    corpus_option,
    url_option,
)


class Formats(click.Group):
    """A format that another package adds gets a command with the common options."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        from termserver.loading.inputs import installed_loaders

        if cmd_name in self.commands or cmd_name not in installed_loaders().names:
            return super().get_command(ctx, cmd_name)

        @click.command(cmd_name)
        @click.argument("paths", nargs=-1, required=True, type=PATH)
        @load_options
        def added(paths: Sequence[Path], **options: Any) -> None:
            _load(cmd_name, paths, **options)

        return added


@main.group(cls=Formats)
def load() -> None:
    """Load a terminology as a new release, beside any that is live."""


@load.command()
@click.argument("paths", nargs=-1, required=True, type=PATH)
@click.option(
    "--onto", metavar="NAME[@VERSION]", help="Put an extension or a Delta on top of a loaded release."
)
@click.option(
    "--as-of", type=click.DateTime(["%Y%m%d", "%Y-%m-%d"]), metavar="DATE", help="For a Full release."
)
@click.option("--language", "languages", multiple=True, metavar="TAG", help="Dialects for names, best first.")
@load_options
def rf2(paths: Sequence[Path], as_of: datetime | None, languages: Sequence[str], **options: Any) -> None:
    """Load SNOMED CT from RF2 zips or folders, which together make one edition."""
    tags = tuple(tag.strip() for given in languages for tag in given.split(","))
    _load("rf2", paths, as_of=as_of and as_of.date(), languages=tags, **options)


@load.command()
@click.argument("file", type=PATH)
@load_options
def obo(file: Path, **options: Any) -> None:
    """Load an OBO ontology, plain or gzipped."""
    _load("obo", [file], **options)


@load.command()
@click.argument("file", type=PATH)
@click.option("--code-column", metavar="COL")
@click.option("--name-column", metavar="COL")
@click.option("--parent-column", metavar="COL")
@click.option("--synonym-column", metavar="COL")
@click.option("--active-column", metavar="COL")
@encoding_option
@sheet_option
@load_options
def table(file: Path, **options: Any) -> None:
    """Load your own taxonomy from CSV or Excel: code, name, and optional parents and synonyms."""
    _load("table", [file], **options)


def _load(format: str, paths: Sequence[Path], train: str | None, no_train: bool, **options: Any) -> None:
    if train and no_train:
        raise click.UsageError("Give --train or --no-train, not both.")
    print_report(client().load(format, paths, train=train or not no_train, **options))


def print_report(report: LoadReport) -> None:
    outcome = "Loaded" if report.is_new else "These files are already loaded as"
    models = ", ".join(report.models) or "none. To map phrases, run `termserver train termvec`."
    lines = [
        f"{outcome} {report.release}. It is {'' if report.is_current else 'not '}the current release.",
        f"{report.concepts:,} concepts ({report.active_concepts:,} active), "
        f"{report.descriptions:,} descriptions, {report.relationships:,} relationships, "
        f"{report.refset_members:,} refset members",
        f"Models: {models}",
        *report.notes,
    ]
    click.echo("\n  ".join(lines), err=True)

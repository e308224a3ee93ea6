"""Commands for releases side by side."""

import click

from termserver.cli.app import main
from termserver.cli.options import client, format_option, url_option
from termserver.cli.output import print_results
from termserver.results import Change, ReleaseRow


@main.command("list")
@format_option
@url_option
def list_releases() -> None:
    """List the loaded releases."""
    print_results(ReleaseRow, client().releases())


@main.command()
@click.argument("release", metavar="NAME@VERSION")
@url_option
def use(release: str) -> None:
    """Make a release the current one."""
    click.echo(f"{client().use(release)} is the current release.", err=True)


@main.command()
@click.argument("old")
@click.argument("new")
@format_option
@url_option
def diff(old: str, new: str) -> None:
    """List the concepts added, retired, renamed and moved between two releases."""
    print_results(Change, client().diff(old, new))


@main.command()
@click.argument("name", metavar="NAME[@VERSION]")
@click.option("--yes", is_flag=True, help="Do not ask.")
@url_option
def drop(name: str, yes: bool) -> None:
    """Remove a release, or a whole terminology. Map sets are kept."""
    what = name if "@" in name else f"every release of {name}, with its scopes, examples and settings"
    if not yes:
        click.confirm(f"Drop {what}? (--yes skips this question)", abort=True, err=True)
    click.echo(f"Dropped {', '.join(client().drop(name)) or name}.", err=True)

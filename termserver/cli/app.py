"""The `termserver` command itself, and how it fails."""

import errno
from typing import Any

import click

from termserver.cli.options import terminology_option, url_option
from termserver.errors import TermserverError
from termserver.version import VERSION


class App(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TermserverError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if error.errno == errno.EPIPE:  # `| head`, which click ends quietly.
                raise
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}.") from error


@click.group(cls=App, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(VERSION, prog_name="termserver")
@url_option
@terminology_option
def main() -> None:
    """Map free text to SNOMED CT and other taxonomies. New here? Run `termserver demo`."""

"""The `termserver` command itself, and how it fails."""

import errno
import gc
import importlib
import pkgutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from termserver.cli.options import terminology_option, url_option
from termserver.errors import TermserverError
from termserver.version import VERSION

COMMAND_MODULES = [module.name for module in pkgutil.iter_modules([Path(__file__).with_name("commands")])]


class App(click.Group):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        """Run as a program."""
        gc.freeze()  # Or collecting what the imports made takes a sixth of a short command's time, at exit.
        return super().__call__(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        _add_commands(COMMAND_MODULES)
        return super().list_commands(ctx)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """A command with a module of its own name starts without importing the others."""
        _add_commands([cmd_name] if cmd_name in COMMAND_MODULES else [])
        if cmd_name not in self.commands:
            _add_commands(COMMAND_MODULES)
        return super().get_command(ctx, cmd_name)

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


def _add_commands(modules: Iterable[str]) -> None:
    for module in modules:
        importlib.import_module(f"termserver.cli.commands.{module}")


@click.group(cls=App, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(VERSION, prog_name="termserver")
@url_option
@terminology_option
def main() -> None:
    """Map free text to SNOMED CT and other taxonomies. New here? Run `termserver demo`."""

"""The command line: a skin over the client. Each module of `commands` adds its commands to `main`."""

from termserver.cli.app import main

__all__ = ["main"]

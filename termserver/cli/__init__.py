"""The command line: a skin over the client. Each module of `commands` adds its commands to `main`."""

import importlib
import pkgutil

from termserver.cli import commands
from termserver.cli.app import main

__all__ = ["main"]

for _module in pkgutil.iter_modules(commands.__path__):
    importlib.import_module(f"{commands.__name__}.{_module.name}")

"""The tables. Users read the views and call the functions of termserver/sql instead."""

import importlib
import pkgutil

from termserver.db.tables.base import is_declared, metadata

__all__ = ["is_declared", "metadata"]

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")

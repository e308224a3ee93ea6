"""The files in a folder."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn


def files_under(folder: Path) -> Iterator[Path]:
    """In a fixed order, through links too, but into no folder twice."""

    def fail(error: OSError) -> NoReturn:
        raise error

    seen = set()
    for parent, folders, names in os.walk(folder, onerror=fail, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders.sort()
        yield from (Path(parent, name) for name in sorted(names))

"""Finds a format's loader, and names and fingerprints the files given to it."""

import hashlib
import inspect
import json
import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import EntryPoints, entry_points
from pathlib import Path
from typing import Any

from termserver.content import Loader
from termserver.errors import InputError
from termserver.files.folders import files_under
from termserver.version import VERSION


def installed_loaders() -> EntryPoints:
    return entry_points(group="termserver.loaders")


def find_loader(format: str, options: Mapping[str, Any]) -> Loader:
    known = installed_loaders()
    if format not in known.names:
        raise InputError(
            f"There is no loader for {format!r}. The formats are {', '.join(sorted(known.names))}."
        )
    loader: Loader = known[format].load()
    try:
        inspect.signature(loader.read).bind([], None, **options)
    except TypeError:
        given = ", ".join("onto" if name == "base" else name for name in options)
        raise InputError(f"The {format} loader does not take all of these options: {given}.") from None
    return loader


def stem(path: Path) -> str:
    return Path(path.absolute().name.removesuffix(".gz")).stem


def check_label(kind: str, label: str | None) -> None:
    if label is not None and (
        not label.strip() or "@" in label or not label.isprintable() or len(label) > 100
    ):
        raise InputError(
            f"A {kind} must be 1 to 100 printable characters without '@', which {label!r} is not."
        )


def fingerprint(paths: Sequence[Path], *options: object) -> str:
    """The same for the same bytes, read in the same way by the same code, wherever the files lie."""
    digest = hashlib.sha256(json.dumps([VERSION, options], default=str, sort_keys=True).encode())
    try:
        with ThreadPoolExecutor() as threads:
            for path in paths:
                files = list(files_under(path)) if path.is_dir() else [path]
                for file, content in zip(files, threads.map(_digest_of, files), strict=True):
                    digest.update(os.fsencode(file.relative_to(path)) + content)
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from error
    return digest.hexdigest()


def stacked(base: str, added: str) -> str:
    """The fingerprint of files put onto a release. Those that it already has on top change nothing."""
    return base if base.endswith(added) else f"{base}+{added}"


def _digest_of(file: Path) -> bytes:
    if file.exists() and not file.is_file():
        raise InputError(f"{file} is not a regular file. Save its content to one, and load that.")
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()

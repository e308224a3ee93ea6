"""Choosing the files to read, by the little that RF2 file names say reliably."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path

from termserver.errors import InputError

from .archives import Entry, Finder

_RF2_NAME = re.compile(r"[xz]?(sct|der|rel)2_.*\.txt", re.IGNORECASE)
_RELEASE_TYPE = re.compile(r"(full|snapshot|delta)(?=[-_./])", re.IGNORECASE)


def release_files(paths: Sequence[Path], finder: Finder, *, history: bool) -> list[Entry]:
    """The RF2 files in the order of their paths, each in only one of its Full, Snapshot and Delta forms."""
    files = []
    for path in paths:
        entries = finder.find(path)
        found = [
            entry for entry in entries if _RF2_NAME.fullmatch(entry.name) or entry.path == path.as_posix()
        ]
        if not found:
            raise InputError(
                f"{path} holds no RF2 files, whose names start with sct2_ or der2_ and end in .txt."
            )
        files += _one_form_of_each(
            found, ["full", "snapshot", "delta"] if history else ["snapshot", "full", "delta"]
        )
    for file in files:
        finder.reserve(file)
    return files


def _one_form_of_each(files: list[Entry], preference: list[str]) -> list[Entry]:
    forms: dict[str, list[Entry]] = {}
    for file in files:
        key = _RELEASE_TYPE.sub("*", file.path.lower()) if release_type(file) else file.path
        forms.setdefault(key, []).append(file)
    return [
        min(same, key=lambda file: preference.index(release_type(file) or "full")) for same in forms.values()
    ]


def release_type(file: Entry) -> str | None:
    """Whether a file is "full", "snapshot" or "delta", by its name or else by its folder."""
    found = _RELEASE_TYPE.findall(file.name) or re.findall(r"/(full|snapshot|delta)(?=/)", file.path.lower())
    return found[-1].lower() if found else None


def date_in_name(file: Entry) -> date | None:
    with suppress(ValueError):
        if found := re.search(r"_(20\d{6})(T\d{6}Z)?\.txt$", file.name, re.IGNORECASE):
            return date.fromisoformat(found[1])
    return None


def language_in_name(file: Entry) -> str | None:
    """The tag in a name such as der2_cRefset_LanguageSnapshot-en-AU_AU1000036_20240131.txt."""
    if not (found := re.search(r"-([a-z]{2})(-[a-z]{2})?_", file.name, re.IGNORECASE)):
        return None
    return found[1].lower() + (found[2] or "").upper()


def field_pattern(file: Entry) -> str:
    """A letter for each of a refset's own fields, as in der2_iisssccRefset: component, integer or string."""
    found = re.search(r"2_([cis]*)refset", file.name.lower())
    return found[1] if found else ""

"""Reads a gold file: phrases with the codes that are right for them."""

import os
from collections.abc import Iterable
from pathlib import Path

from termserver.codes import Codes, as_codes
from termserver.errors import InputError
from termserver.evaluation.report import Case
from termserver.files.reading import read_table


def as_cases(gold: str | os.PathLike[str] | Iterable[tuple[str, Codes | None]]) -> list[Case]:
    if isinstance(gold, str | os.PathLike):
        return read_gold(Path(gold))
    return [Case(phrase, tuple(filter(None, as_codes(codes) or ()))) for phrase, codes in gold]


def read_gold(path: Path, encoding: str | None = None, sheet: str | None = None) -> list[Case]:
    """Several codes are joined by `|`. An empty code says that no concept is right."""
    table = read_table(path, required=["phrase", ("code", "concept_code")], encoding=encoding, sheet=sheet)
    cases = [
        Case(phrase or "", tuple(filter(None, map(str.strip, (codes or "").split("|")))))
        for phrase, codes in zip(table.text("phrase"), table.text(("code", "concept_code")), strict=True)
        if phrase or codes
    ]
    if not any(case.phrase for case in cases):
        raise InputError(f"{path} has no phrases.")
    return cases

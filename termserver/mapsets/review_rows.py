"""Reads what a coder wrote in a row. Nothing here asks the database."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from termserver import sctid
from termserver.errors import InputError
from termserver.files.cell_types import EXACT_DIGITS
from termserver.files.reading import read_table
from termserver.files.workbooks import uncalculated
from termserver.files.xlsx import UNCALCULATED
from termserver.mapping import as_text
from termserver.mapsets.records import CANDIDATES, RELATIONS, VERDICTS, Targets

MAX_TARGETS = 20
CANDIDATE_COLUMNS = [f"candidate_{place}_code" for place in range(1, CANDIDATES + 1)]
COLUMNS = [
    *("source_code", "source_text", "scope", "row_key", "suggested_code"),
    *("decision", "target", "comment", "reviewer", *CANDIDATE_COLUMNS),
]
# As browsers copy it: 22298006 |Myocardial infarction|. One with an id right after it is a mistyped target.
TERM = re.compile(r"(?<=\d)\s*\|[^|]*[^\W\d][^|]*\|(?=\s*([+|;,]|$))")


class BadRow(InputError):
    """Its message is the cause alone."""


@dataclass(frozen=True)
class Row:
    where: str
    cells: dict[str, str]  # Trimmed; only those of columns that the file has.

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def is_untouched(self) -> bool:
        return not (self["decision"] or self["target"] or self["comment"])

    def check_calculated(self) -> None:
        for column, cell in self.cells.items():
            if cell == UNCALCULATED:
                raise BadRow(uncalculated(column))

    def verdict(self) -> str:
        verdict = re.sub(r"[\s_-]+", "_", self["decision"].lower())
        if verdict not in VERDICTS:
            problem = f"{self['decision'][:40]!r} is no decision" if verdict else "it has no decision"
            raise BadRow(f"{problem}. Choose one of: {', '.join(VERDICTS).replace('_', ' ')}.")
        return verdict

    def targets(self, *, are_sctids: bool) -> Targets:
        if self.verdict() not in RELATIONS:
            if self["target"]:
                raise BadRow(f"{self['decision']!r} cannot have a target. Clear one or the other.")
            return ()
        typed = re.sub(
            r"(?i)candidate\s*([0-9]{1,2})\b", self._candidate, self["target"] or self["suggested_code"]
        )
        if are_sctids:
            typed = TERM.sub(" ", typed).replace("+", " ")
        codes = tuple(dict.fromkeys(code for code in re.findall(r"[^\s|;,]+", typed) if code != "+"))
        if not codes:
            raise BadRow("it needs a target: a candidate, or an id.")
        if len(codes) > MAX_TARGETS:
            raise BadRow(f"it has {len(codes)} targets, over the limit of {MAX_TARGETS}.")
        return codes

    def _candidate(self, named: re.Match[str]) -> str:
        if code := self[f"candidate_{int(named[1])}_code"]:
            return code
        raise BadRow(f"it has no candidate {named[1]}.")


def read_rows(path: Path, encoding: str | None, sheet: str | None) -> Iterator[Row]:
    table = read_table(path, ["source_code", "decision"], encoding=encoding, sheet=sheet)
    # Without it, every row would take its suggestion. Not `required`: a rounded id is a fault of one row.
    table.heading("target")
    columns = {name: table.text(name).to_list() for name in COLUMNS if table.find(name)}
    for row in range(table.frame.height):
        yield Row(
            table.where(row), {name: (as_text(cells[row]) or "").strip() for name, cells in columns.items()}
        )


def sctid_fault(code: str) -> str | None:
    """Why a code that the release lacks could not be a SNOMED CT concept's id at all."""
    component = sctid.component_of(code)
    if component is sctid.Component.CONCEPT:
        return None
    if component is not None:
        return f"is the id of a {component.name.lower()}, not of a concept"
    is_a_float = re.fullmatch(r"[0-9]{17,18}", code) and float(code) == int(code)
    if is_a_float or re.fullmatch(rf"[0-9]{{{EXACT_DIGITS}}}0+|[0-9.]+[eE]\+?[0-9]+", code):
        return "is no id, and may be one that Excel has rounded. Format the cell as text, and type it again"
    if re.fullmatch(r"[0-9]{6,18}", code) and sctid.check_digit(code[:-1]) != int(code[-1]):
        return "has a wrong check digit. Look for a typing mistake"
    return "is not a SNOMED CT id"

"""Writes the workbook that a coder reviews."""

import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from termserver.files.replacing import replacing
from termserver.files.sheets import Style, new_workbook, write_sheet
from termserver.files.writing import check_output, write_table
from termserver.mapsets import doubts, store
from termserver.mapsets.records import CANDIDATES, VERDICTS, Decision, Entry, Targets
from termserver.mapsets.target_release import Target, TargetRelease
from termserver.mapsets.tickets import SHOWN_CHARACTERS, Ticket
from termserver.results import Replacement

PLACES = range(1, CANDIDATES + 1)
CANDIDATE_PARTS = ("code", "name", "hierarchy", "parents")
FILLED_IN = ("decision", "target", "comment", "reviewer")
COLUMNS = [
    *("source_code", "source_text", "frequency", "status", "reason", "suggested_code", "suggested_name"),
    *FILLED_IN,
    *(f"candidate_{place}_{part}" for place in PLACES for part in CANDIDATE_PARTS),
    *("scope", "row_key"),
]
ORDER = {"review": 0, "no_match": 0, "auto": 1, "reviewed": 2, "no_map": 2}
WRAPPED = {"text_wrap": True, "valign": "top"}
STYLES: dict[str, Style] = {
    **dict.fromkeys(COLUMNS, WRAPPED),
    **{
        name: WRAPPED | {"width": 38}
        for name in COLUMNS
        if name.endswith(("text", "reason", "name", "parents"))
    },
    **dict.fromkeys(FILLED_IN, WRAPPED | {"width": 20, "bg_color": "#FFF8DC", "border": 4}),
    "row_key": {"hidden": True},
}
GUIDE = [
    ("Yellow columns", "Fill in only these. A row with no decision stays as it is. You may sort and filter."),
    ("equivalent", "The target means the same as the source text."),
    ("broader", "The target says less than the source text."),
    ("narrower", "The target says more than the source text."),
    ("inexact", "The target overlaps with the source text, and is neither broader nor narrower."),
    ("no map", "You have looked, and no concept is right."),
    ("unsure", "Keeps the row out of the map, and in the next review, with your comment."),
    ("An empty target", "Takes the suggested concept."),
    (
        "Another target",
        "Choose a candidate, or type an id. Keep the cell as text: Excel rounds long numbers.",
    ),
    ("Several targets", "Join those that apply together with |, as in: candidate 1 | candidate 3"),
]


def export_for_review(name: str, release: TargetRelease, path: Path, *, doubtful_only: bool) -> Counter[str]:
    """Returns the number of rows of each status."""
    check_output(path)
    with store.opened(release.pool, name, write=False) as mapset:
        store.check_release(mapset.header, release)
        entries = [e for e in mapset.entries().values() if not e.is_superseded]
        decisions = {decision.id: decision for decision in mapset.decisions()}
    entries = [entry for entry in entries if not (doubtful_only and ORDER[entry.outcome.status])]
    entries.sort(key=lambda entry: (ORDER[entry.outcome.status], -entry.frequency, entry.code, entry.text))
    sheet = _Sheet.about(entries, decisions, release)
    schema = dict.fromkeys(COLUMNS, pl.String) | {"frequency": pl.Int64}
    frame = pl.DataFrame(map(sheet.row, entries), schema, orient="row")
    if path.suffix.lower() == ".xlsx":
        _write_workbook(frame, path, f"{name}, on {release.label}")
    else:
        write_table(frame, path)
    return Counter(entry.outcome.status for entry in entries)


@dataclass(frozen=True)
class _Sheet:
    concepts: Mapping[str, Target]
    replacements: Mapping[str, list[Replacement]]
    decisions: Mapping[int, Decision]
    workbook: str
    last_decision: int

    @classmethod
    def about(
        cls, entries: Sequence[Entry], decisions: Mapping[int, Decision], release: TargetRelease
    ) -> "_Sheet":
        previous = {code for entry in entries for code in entry.outcome.previous}
        replacements = release.replacements(previous)
        codes = {r.concept_code for found in replacements.values() for r in found} | previous
        for entry in entries:
            codes.update(entry.suggestion.candidates, entry.outcome.targets, entry.outcome.proposal)
        concepts = release.describe(codes)
        return cls(concepts, replacements, decisions, secrets.token_hex(4), max(decisions, default=0))

    def row(self, entry: Entry) -> list[object]:
        suggested = self._suggested(entry)
        candidates = [self.concepts[code] for code in self._candidates(entry, suggested)]
        cells: list[tuple[str | None, ...]] = [
            (c.code, c.name, c.hierarchy, "; ".join(c.parents) or None) for c in candidates
        ]
        cells += [(None,) * len(CANDIDATE_PARTS)] * (CANDIDATES - len(cells))
        return [
            entry.code,
            entry.text[:SHOWN_CHARACTERS] or None,
            entry.frequency,
            entry.outcome.status,
            " ".join(self._reasons(entry)) or None,
            " | ".join(suggested) or None,
            " | ".join(self.concepts[code].name for code in suggested) or None,
            *[None] * len(FILLED_IN),
            *(cell for candidate in cells for cell in candidate),
            entry.scope.label[:SHOWN_CHARACTERS] or None,
            str(Ticket(entry.key, self.workbook, self.last_decision)),
        ]

    def _suggested(self, entry: Entry) -> Targets:
        outcome = entry.outcome
        if outcome.targets or outcome.proposal:
            return outcome.targets or outcome.proposal
        if outcome.status == "no_map" or "retired_target" in outcome.flags:
            return ()
        return entry.suggestion.candidates[:1]

    def _candidates(self, entry: Entry, suggested: Targets) -> list[str]:
        """What the terminology offers for a retired target comes before what the mapper does."""
        offered = [r.concept_code for code in entry.outcome.previous for r in self.replacements.get(code, [])]
        return list(dict.fromkeys([*suggested, *offered, *entry.suggestion.candidates]))[:CANDIDATES]

    def _reasons(self, entry: Entry) -> list[str]:
        outcome = entry.outcome
        reasons = doubts.in_words(outcome.flags)
        if outcome.status == "no_match":
            reasons.append("Nothing near it was found.")
        for code in outcome.previous:
            reasons.append(
                f"It was mapped to {code} {self.concepts[code].name if code in self.concepts else '(gone)'}."
            )
            reasons += [
                f"{r.association}: {r.concept_name}." for r in self.replacements.get(code, [])[:CANDIDATES]
            ]
        if decision := self.decisions.get(outcome.decision_id or 0):
            whose = "" if decision.code == entry.code else f", for code {decision.code}"
            reasons.append(f"Decided by {decision.reviewer}{whose}: {decision.verdict.replace('_', ' ')}.")
            reasons += [decision.comment[:SHOWN_CHARACTERS]] if decision.comment else []
        return reasons


def _write_workbook(frame: pl.DataFrame, path: Path, title: str) -> None:
    choices: dict[str, dict[str, object]] = {
        "decision": {"source": [verdict.replace("_", " ") for verdict in VERDICTS]},
        "target": {"source": [f"candidate {place}" for place in PLACES], "show_error": False},
    }
    with replacing(path) as file, new_workbook(file) as workbook:
        sheet = write_sheet(workbook, "Review", frame, STYLES, frozen_columns=2)
        for name, choice in choices.items():
            place = COLUMNS.index(name)
            sheet.data_validation(1, place, max(frame.height, 1), place, {"validate": "list", **choice})
        guide = pl.DataFrame([("Map set", title), *GUIDE], ["What", "Meaning"], orient="row")
        write_sheet(workbook, "How to review", guide, {"Meaning": {"width": 100}})

"""Checks a coder's decisions, and appends the good ones to the log."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from termserver.mapsets import store
from termserver.mapsets.records import Decision, Entry, Scope, wording
from termserver.mapsets.results import ImportReport
from termserver.mapsets.review_rows import BadRow, Row, sctid_fault
from termserver.mapsets.rules import Log
from termserver.mapsets.target_release import Target, TargetRelease
from termserver.mapsets.tickets import SHOWN_CHARACTERS, Ticket


@dataclass(frozen=True)
class Claim:
    """A decision as a row states it, not yet checked against the log or the release."""

    entry: Entry
    decision: Decision
    ticket: Ticket | None


def import_review(name: str, release: TargetRelease, rows: Sequence[Row], reviewer: str) -> ImportReport:
    touched = {number: row for number, row in enumerate(rows) if not row.is_untouched}
    faults: dict[int, str] = {}
    with store.opened(release.pool, name, write=True) as mapset:
        store.check_release(mapset.header, release)
        before, log = mapset.entries(), Log(mapset.decisions())
        reader = _Reader(before, reviewer, release.is_rf2)
        claims = {}
        for number, row in touched.items():
            try:
                claims[number] = reader.claim(row)
            except BadRow as fault:
                faults[number] = str(fault)
        faults |= _contradictions(claims)
        new = {n: claim for n, claim in claims.items() if n not in faults and not _is_logged(claim, log)}
        checker = _Checker(release, list(new.values()))
        for number, claim in new.items():
            if fault_found := _overtaken(claim, log) or checker.fault(claim):
                faults[number] = fault_found
        good = {claim.entry.key: claim.decision for number, claim in new.items() if number not in faults}
        if good:
            names = {code: concept.name for code, concept in checker.concepts.items()}
            mapset.append(good.values(), names, release.label)
            mapset.save(before, mapset.settle(before.values(), release))
    return ImportReport(
        recorded=len(good),
        unchanged=len(touched) - len(good) - len(faults),
        undecided=len(rows) - len(touched),
        bad_rows=[f"{rows[number].where}: {faults[number]}" for number in sorted(faults)],
    )


class _Reader:
    def __init__(self, entries: Mapping[str, Entry], reviewer: str, are_sctids: bool) -> None:
        self.entries, self.reviewer, self.are_sctids = entries, reviewer, are_sctids
        self.by_code: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries.values():
            if not entry.is_superseded:
                self.by_code[entry.code].append(entry)

    def claim(self, row: Row) -> Claim:
        row.check_calculated()
        ticket = Ticket.parse(row["row_key"])
        entry = self._by_ticket(row, ticket) if row["row_key"] else self._by_code(row)
        source = entry.code, entry.text, entry.scope.label
        answer = row.verdict(), row.targets(are_sctids=self.are_sctids), row["comment"] or None
        signed = row["reviewer"] or self.reviewer, ticket.workbook if ticket else None
        return Claim(entry, Decision(0, *source, *answer, *signed), ticket)

    def _by_ticket(self, row: Row, ticket: Ticket | None) -> Entry:
        if ticket is None or (entry := self.entries.get(ticket.entry)) is None:
            raise BadRow("it was not exported from this map set.")
        if not (_has_text(row, entry) and _is_same_code(row["source_code"], entry.code)):
            raise BadRow(
                "its code or text is not what was exported. Was it edited, or were only some columns sorted?"
            )
        return entry

    def _by_code(self, row: Row) -> Entry:
        """For decisions that come in a file of the user's own."""
        found = self.by_code.get(row["source_code"])
        if not found:
            raise BadRow(f"the map set has no code {row['source_code'][:100]!r}.")
        found = [e for e in found if _has_text(row, e) and row["scope"] in ("", e.scope.label)]
        if not found:
            raise BadRow("the map set has this code with another text or scope.")
        if len(found) > 1:
            raise BadRow("this code has several texts or scopes. Tell which in source_text and scope.")
        return found[0]


def _has_text(row: Row, entry: Entry) -> bool:
    return "source_text" not in row.cells or wording(row["source_text"]) == wording(
        entry.text[:SHOWN_CHARACTERS]
    )


def _is_same_code(given: str, code: str) -> bool:
    """A spreadsheet may have turned 007 into 7."""
    with suppress(ValueError):
        return given == code or float(given) == float(code)
    return False


def _contradictions(claims: Mapping[int, Claim]) -> dict[int, str]:
    answers = defaultdict(set)
    for claim in claims.values():
        answers[claim.entry.key].add(claim.decision.answer)
    fault = "another row gives this code and text a different decision."
    return {number: fault for number, claim in claims.items() if len(answers[claim.entry.key]) > 1}


def _is_logged(claim: Claim, log: Log) -> bool:
    """Whether it is in force, or was imported before another took its place.

    Tables of the user's own count as one workbook, so that importing one again undoes no coder's correction.
    """
    claimed, standing = claim.decision, log.own(claim.entry)
    if standing is None:
        return False
    earlier: Iterable[Decision] = [standing]
    if (claimed.workbook or standing.workbook) and not _is_same_hand(claimed, standing):
        history = log.history[claimed.code]
        earlier = [
            standing,
            *(d for d in history if d.workbook == claimed.workbook and d.scope == claimed.scope),
        ]
    said = claimed.answer, claimed.comment, wording(claimed.text)
    return any((d.answer, d.comment, wording(d.text)) == said for d in earlier)


def _is_same_hand(one: Decision, other: Decision) -> bool:
    return (one.workbook, one.reviewer) == (other.workbook, other.reviewer)


def _overtaken(claim: Claim, log: Log) -> str | None:
    """What has happened since the workbook was written, that the coder did not know of."""
    if claim.entry.is_superseded:
        return "this code's text or scope has changed since the export. Export a new workbook."
    standing = log.own(claim.entry)
    is_unseen = claim.ticket and standing and standing.id > claim.ticket.last_decision
    if standing and is_unseen and not _is_same_hand(claim.decision, standing):
        return (
            f"{standing.reviewer} has decided this since the export. Export a new workbook to overrule that."
        )
    return None


@dataclass(frozen=True)
class _Checker:
    """Checks targets against the release."""

    release: TargetRelease
    claims: Sequence[Claim]

    @cached_property
    def concepts(self) -> dict[str, Target]:
        return self.release.describe(code for claim in self.claims for code in claim.decision.targets)

    @cached_property
    def outside(self) -> dict[Scope, set[str]]:
        codes: dict[Scope, set[str]] = defaultdict(set)
        for claim in self.claims:
            codes[claim.entry.scope].update(claim.decision.targets)
        return {scope: set(self.release.outside(scope, own) or ()) for scope, own in codes.items()}

    def fault(self, claim: Claim) -> str | None:
        label, scope = self.release.label, claim.entry.scope
        for code in claim.decision.targets:
            concept = self.concepts.get(code)
            if concept is None:
                malformed = sctid_fault(code) if self.release.is_rf2 else None
                return f"{code[:100]!r} {malformed or f'is not in {label}'}."
            if not concept.active:
                others = self.release.replacements([code]).get(code, [])
                hints = "".join(f" {r.association}: {r.concept_code} {r.concept_name}." for r in others)
                return f"{code} {concept.name} is retired in {label}.{hints}"
            if code in self.outside[scope]:
                return f"{code} {concept.name} is outside the row's scope ({scope.label})."
        return None

"""Maps a file into a map set."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import polars as pl

from termserver.errors import InputError
from termserver.files.reading import Table
from termserver.mapping import Mapper, as_text
from termserver.mapsets import store, upgrading
from termserver.mapsets.records import CANDIDATES, Entry, Scope, Suggestion, entry_key
from termserver.mapsets.target_release import TargetRelease
from termserver.results import Match
from termserver.tabular.columns import MATCH_COLUMNS, Answers, Places, Questions, ask, distinct_values
from termserver.tabular.files import FileJob, MappedFile

MAX_CODES = 500_000
COLUMNS = MATCH_COLUMNS | {"relation": str}


class Source(NamedTuple):
    code: str | None
    question: int
    frequency: int


@dataclass(frozen=True)
class Run:
    name: str
    release: TargetRelease
    mapper: Mapper
    job: FileJob
    code_column: str
    frequency_column: str | None
    source_uri: str | None

    def __call__(self) -> MappedFile:
        table = self.job.read([self.code_column, self.frequency_column])
        questions = self.job.questions(table, self.mapper)
        sources, of_row = self._sources(table, questions)
        wider = replace(self.mapper, k=max(self.mapper.k, CANDIDATES))
        self.mapper.map_batch([])  # Refuses a bad k, which the wider one would hide.
        matches = list(ask(wider, questions.distinct, self.release.pool.progress))
        keys, fresh = self._entries(sources, questions, matches)
        entries, verdicts = self._store(fresh)
        # Spellings of one entry get the matches that its status rests on: those of the first.
        asked: dict[str, int] = {}
        for key, source in zip(keys, sources, strict=True):
            if key:
                asked.setdefault(key, source.question)
        shown = (
            (entries.get(key), matches[asked.get(key, source.question)][: self.mapper.k])
            for key, source in zip(keys, sources, strict=True)
        )
        answers = (self._answer(entry, verdicts, own) for entry, own in shown)
        return self.job.finish(table, Answers.spread(answers, of_row, COLUMNS), self.release.pool.progress)

    def _sources(self, table: Table, questions: Questions) -> tuple[list[Source], Places]:
        """The distinct pairs of a code and a question, and each row's place in them."""
        codes = table.text(self.code_column).str.strip_chars().replace("", None)
        if codes.null_count():
            first = table.where(codes.is_null().arg_true()[0])
            self.release.pool.progress.note(
                f"Rows without a code are mapped but not stored: {codes.null_count():,}, from {first}."
            )
        pairs, of_row = distinct_values(zip(codes, questions.of_row.tolist(), strict=True))
        if len(pairs) > MAX_CODES:
            raise InputError(
                f"{table.source} has {len(pairs):,} different codes and texts, over the limit of "
                f"{MAX_CODES:,} for a map set. Is {self.code_column!r} the column of local codes?"
            )
        totals = np.bincount(of_row, self._frequencies(table)).tolist()
        return [Source(*pair, int(total)) for pair, total in zip(pairs, totals, strict=True)], of_row

    def _frequencies(self, table: Table) -> pl.Series | None:
        if self.frequency_column is None:
            return None
        given = table.text(self.frequency_column).str.strip_chars().replace("", None).fill_null("0")
        is_grouped = given.str.contains(r"^\d{1,3}([,.'\s]\d{3})+$")  # A count has no thousandths.
        digits = given.str.replace_all(r"\D", "").zip_with(is_grouped, given.str.replace(r"[.,]0+$", ""))
        for row in (~digits.str.contains(r"^[0-9]{1,12}$")).arg_true().head(1):
            raise InputError(f"{table.where(row)}: the frequency {given[row][:40]!r} is not a whole number.")
        return digits.cast(pl.Int64)

    def _entries(
        self, sources: Sequence[Source], questions: Questions, matches: Sequence[list[Match]]
    ) -> tuple[list[str], dict[str, Entry]]:
        """Each source's key, which is empty where it has no code, and the entries."""
        scopes = {
            own: Scope.of(self.mapper.restriction, own) for own in {own for _, own in questions.distinct}
        }
        keys, entries = [], dict[str, Entry]()
        for given, question, frequency in sources:
            phrase, own = questions.distinct[question]
            code, text = as_text(given), as_text(phrase) or ""
            key = entry_key(self.name, code, text, scopes[own]) if code else ""
            keys.append(key)
            if key in entries:
                entries[key] = replace(entries[key], frequency=entries[key].frequency + frequency)
            elif code:
                entries[key] = Entry(
                    key, code, text, scopes[own], frequency, Suggestion.of(matches[question])
                )
        return keys, entries

    def _store(self, fresh: Mapping[str, Entry]) -> tuple[dict[str, Entry], dict[int | None, str]]:
        """All of the map set's entries afterwards, and the verdict of each decision."""
        release, progress = self.release, self.release.pool.progress
        with store.opened(release.pool, self.name, write=True, create_on=release) as mapset:
            store.check_terminology(mapset.header, release)
            before = mapset.entries()
            entries = merged(before, fresh)
            if replaced := {
                e.code for key, e in entries.items() if e.is_superseded and not before[key].is_superseded
            }:
                progress.note(
                    f"Codes whose earlier text or scope leaves the map: {len(replaced):,}, "
                    f"such as {min(replaced)!r}."
                )
            if mapset.header.release != release.label:
                progress.note(f"Map set {self.name} moves from {mapset.header.release} to {release.label}.")
                absent = [e for e in entries.values() if e.key not in fresh and not e.is_superseded]
                entries |= {e.key: e for e in upgrading.ask_again(absent, release, self.mapper.model)}
            after = mapset.settle(entries.values(), release)
            mapset.save(before, after)
            mapset.move_to(release, self.mapper.model)
            mapset.set_uris(self.source_uri, None)
            return after, {decision.id: decision.verdict for decision in mapset.decisions()}

    def _answer(
        self, entry: Entry | None, verdicts: Mapping[int | None, str], matches: Sequence[Match]
    ) -> list[SimpleNamespace]:
        """A row's matches, overruled by what the map set holds. Several targets share the row."""
        rows = [{name: getattr(match, name, None) for name in COLUMNS} for match in matches]
        if entry and entry.outcome.status in ("reviewed", "no_map"):
            outcome = entry.outcome
            rows = [dict.fromkeys(COLUMNS) | {"rank": 1, "release": self.release.label}]
            if outcome.targets:
                rows[0]["concept_code"] = "|".join(outcome.targets)
                rows[0]["concept_name"] = "|".join(outcome.target_names)
                rows[0]["relation"] = verdicts[outcome.decision_id]
        if entry:
            rows[0] |= {"decision": entry.outcome.status, "flags": list(entry.outcome.flags)}
        if rows[0]["decision"] == "auto":
            rows[0]["relation"] = "equivalent"
        return [SimpleNamespace(**row) for row in rows]


def merged(stored: Mapping[str, Entry], fresh: Mapping[str, Entry]) -> dict[str, Entry]:
    """A code that the file lacks stays as it is: old data still holds it."""
    codes = {entry.code for entry in fresh.values()}
    entries = {key: replace(e, is_superseded=True) if e.code in codes else e for key, e in stored.items()}
    for key, entry in fresh.items():
        entries[key] = replace(entry, auto_target=stored[key].auto_target) if key in stored else entry
    return entries

"""Brings a map set onto another release."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from termserver.mapping import Mapper
from termserver.mapsets import store
from termserver.mapsets.records import CANDIDATES, Entry, Suggestion
from termserver.mapsets.results import MapChange, UpgradeReport
from termserver.mapsets.target_release import TargetRelease

SCOPE_LOST = Suggestion((), "review", ("scope_lost",), None)


def upgrade(name: str, release: TargetRelease, *, dry_run: bool) -> UpgradeReport:
    with store.opened(release.pool, name, write=not dry_run) as mapset:
        store.check_terminology(mapset.header, release)
        before = mapset.entries()
        current = [entry for entry in before.values() if not entry.is_superseded]
        asked = {entry.key: entry for entry in ask_again(current, release, mapset.header.model)}
        after = mapset.settle((before | asked).values(), release)
        if not dry_run:
            mapset.save(before, after)
            mapset.move_to(release, mapset.header.model)
    return UpgradeReport(mapset.header.release, release.label, changes(before, after))


def ask_again(entries: Iterable[Entry], release: TargetRelease, model: str | None) -> Iterator[Entry]:
    """The entries with the release's suggestions."""
    ordered = sorted(entries, key=lambda entry: (entry.scope.shared.label, entry.scope.label))
    lost = {scope for scope in {entry.scope for entry in ordered} if release.outside(scope, []) is None}
    yield from (replace(entry, suggestion=SCOPE_LOST) for entry in ordered if entry.scope in lost)
    ordered = [entry for entry in ordered if entry.scope not in lost]
    if not ordered:
        return
    title = f"Mapping {len(ordered):,} codes on {release.label}"
    with release.pool.progress.step(title, len(ordered)) as advance:
        for shared, group in itertools.groupby(ordered, key=lambda entry: entry.scope.shared):
            mapper = Mapper(release.pool, release.id, CANDIDATES, model, shared.restriction)
            members = list(group)
            questions = list(dict.fromkeys((entry.text, entry.scope.own) for entry in members))
            suggestions = {}
            for question, matches in zip(questions, mapper.map_scoped(questions), strict=True):
                suggestions[question] = Suggestion.of(matches)
                advance(1)
            yield from (replace(e, suggestion=suggestions[e.text, e.scope.own]) for e in members)


def changes(before: Mapping[str, Entry], after: Mapping[str, Entry]) -> list[MapChange]:
    """Most frequent first. A new name or another doubt is no change."""
    found = []
    for entry in sorted(after.values(), key=lambda entry: (-entry.frequency, entry.code, entry.text)):
        if entry.is_superseded or entry.key not in before:
            continue
        old, new = before[entry.key].outcome, entry.outcome
        if (old.status, old.targets, old.proposal) != (new.status, new.targets, new.proposal):
            codes = list(new.previous), list(new.proposal), list(new.targets)
            found.append(MapChange(entry.code, entry.text, old.status, new.status, list(new.flags), *codes))
    return found

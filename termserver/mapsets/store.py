"""Reading and writing a map set's rows."""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

from psycopg.rows import args_row, namedtuple_row
from psycopg.types.json import Jsonb

from termserver.db.address import Connection
from termserver.db.failures import translated
from termserver.db.pool import Pool
from termserver.errors import InputError, NotFoundError
from termserver.mapsets import rules
from termserver.mapsets.records import Decision, Entry, Header, Outcome, Scope, Suggestion
from termserver.mapsets.target_release import TargetRelease

BATCH_ROWS = 5_000
HEADER = f"select {', '.join(Header.__dataclass_fields__)} from termserver_mapsets.mapset where name = %s"


def find(pool: Pool, name: str) -> Header | None:
    return next(iter(pool.rows(args_row(Header), HEADER, [name])), None)


def not_found(name: str) -> NotFoundError:
    return NotFoundError(f"There is no map set {name!r}. `termserver mapset list` shows them.")


def check_terminology(header: Header, release: TargetRelease) -> None:
    if header.terminology != release.terminology:
        raise InputError(
            f"Map set {header.name} maps to {header.terminology}, not to {release.terminology}. "
            "Give another terminology a map set of its own."
        )


def check_release(header: Header, release: TargetRelease) -> None:
    """A coder works on the release that the map set is on."""
    if header.release != release.label:
        raise InputError(
            f"Map set {header.name} is on {header.release}, not {release.label}. "
            f"Run `termserver mapset upgrade {header.name}` first, or add -t {header.release}."
        )


@contextmanager
def opened(
    pool: Pool, name: str, *, write: bool, create_on: TargetRelease | None = None
) -> Iterator["Store"]:
    """One transaction. Writers of a map set take turns; they wait for nothing else, and readers for nobody.

    It has a connection of its own, so that the pool stays free for mapping while it is open.
    """
    with translated(), pool.address.connect(pool.progress) as connection, connection.transaction():
        connection.execute(
            f"set transaction isolation level {'read committed' if write else 'repeatable read'}"
        )
        connection.execute("set local idle_in_transaction_session_timeout = 0")
        if create_on:
            connection.execute(
                """
                insert into termserver_mapsets.mapset (name, terminology, release) values (%s, %s, %s)
                on conflict (name) do nothing
                """,
                [name, create_on.terminology, create_on.label],
            )
        found = connection.execute(HEADER + (" for update" if write else ""), [name]).fetchone()
        if found is None:
            raise not_found(name)
        yield Store(connection, Header(*found))


@dataclass(frozen=True)
class Store:
    connection: Connection
    header: Header

    def entries(self) -> dict[str, Entry]:
        query = "select *, scope_parts::text as parts from termserver_mapsets.entry where mapset_id = %s"
        scope = cache(lambda parts: Scope.from_json(json.loads(parts)))
        with self.connection.cursor(row_factory=namedtuple_row) as cursor:
            rows: Iterable[Any] = cursor.execute(query, [self.header.id])
            return {row.key: _entry(row, scope(row.parts)) for row in rows}

    def decisions(self) -> list[Decision]:
        query = """
            select id, source_code, source_text, scope, verdict, targets, comment, reviewer, workbook
            from termserver_mapsets.decision
            where mapset_id = %s
            order by id
        """
        rows = self.connection.execute(query, [self.header.id])
        return [Decision(*_frozen(row)) for row in rows]

    def other_current_release(self) -> str | None:
        query = """
            select nullif(terminology || '@' || version, %s) from termserver.release
            where terminology = %s and is_current
        """
        found = self.connection.execute(query, [self.header.release, self.header.terminology]).fetchone()
        return found[0] if found else None

    def settle(self, entries: Iterable[Entry], release: TargetRelease) -> dict[str, Entry]:
        """All of the map set's entries, with the outcomes that follow from the log and the release."""
        entries, log = list(entries), rules.Log(self.decisions())
        codes: dict[Scope, set[str]] = defaultdict(set)
        for entry in entries:
            codes[entry.scope] |= log.targets_in_question(entry)
        return {entry.key: entry for entry in rules.settle(entries, log, release.facts(codes))}

    def save(self, before: Mapping[str, Entry], after: Mapping[str, Entry]) -> None:
        parts = cache(asdict)
        changed = (entry for key, entry in after.items() if entry != before.get(key))
        while batch := list(itertools.islice(changed, BATCH_ROWS)):
            self.connection.execute(
                "delete from termserver_mapsets.entry where mapset_id = %s and key = any (%s)",
                [self.header.id, [entry.key for entry in batch]],
            )
            self.connection.execute(
                """
                insert into termserver_mapsets.entry
                select * from jsonb_populate_recordset(null::termserver_mapsets.entry, %s)
                """,
                [Jsonb([_row(self.header.id, entry, parts(entry.scope)) for entry in batch])],
            )

    def append(self, decisions: Iterable[Decision], names: Mapping[str, str], release: str) -> None:
        statement = """
            insert into termserver_mapsets.decision (
                mapset_id, source_code, source_text, scope, verdict,
                targets, target_names, comment, reviewer, release, workbook)
            values (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s, %s)
        """
        rows = (
            (self.header.id, d.code, d.text, d.scope, d.verdict, list(d.targets),
             [names[code] for code in d.targets], d.comment, d.reviewer, release, d.workbook)
            for d in decisions
        )  # fmt: skip
        with self.connection.cursor() as cursor:
            cursor.executemany(statement, rows)

    def move_to(self, release: TargetRelease, model: str | None) -> None:
        self.connection.execute(
            """
            update termserver_mapsets.mapset
            set release = %s, model = %s, target_uri = coalesce(target_uri, %s), target_version = %s
            where id = %s
            """,
            [release.label, model, release.uri, release.published_version, self.header.id],
        )

    def set_uris(self, source_uri: str | None, target_uri: str | None) -> None:
        self.connection.execute(
            """
            update termserver_mapsets.mapset
            set source_uri = coalesce(%s, source_uri), target_uri = coalesce(%s, target_uri)
            where id = %s
            """,
            [source_uri, target_uri, self.header.id],
        )

    def delete(self) -> None:
        if self.decisions():
            raise InputError(f"Map set {self.header.name} holds decisions, which are never removed.")
        self.connection.execute("delete from termserver_mapsets.mapset where id = %s", [self.header.id])


def _frozen(values: Iterable[Any]) -> list[Any]:
    return [tuple(value) if isinstance(value, list) else value for value in values]


def _entry(row: Any, scope: Scope) -> Entry:
    suggestion = Suggestion(*_frozen([row.candidates, row.mapper_decision, row.mapper_flags, row.confidence]))
    outcome = Outcome(*_frozen(getattr(row, name) for name in Outcome.__dataclass_fields__))
    source = row.key, row.source_code, row.source_text, scope, row.frequency
    return Entry(*source, suggestion, row.is_superseded, row.auto_target, outcome)


def _row(mapset_id: int, entry: Entry, scope_parts: object) -> dict[str, object]:
    return {
        "mapset_id": mapset_id,
        "key": entry.key,
        "source_code": entry.code,
        "source_text": entry.text,
        "scope": entry.scope.label,
        "scope_parts": scope_parts,
        "frequency": entry.frequency,
        "is_superseded": entry.is_superseded,
        "candidates": entry.suggestion.candidates,
        "mapper_decision": entry.suggestion.decision,
        "mapper_flags": entry.suggestion.flags,
        "confidence": entry.suggestion.confidence,
        "auto_target": entry.auto_target,
        **{name: getattr(entry.outcome, name) for name in Outcome.__dataclass_fields__},
    }

"""Adds and removes the partitions of releases and models, without making a reader wait or see half."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from psycopg import errors, sql
from sqlalchemy import Table

from termserver.db.address import Connection
from termserver.db.tables.base import PARTITION_NAME, metadata
from termserver.progress import Progress

POLL_SECONDS = 0.02
PATIENCE_SECONDS = 3.0  # How long readers may hold up the removal of tables before it is left for later.


@dataclass(frozen=True)
class Owner:
    release_id: int
    model_id: int | None = None

    @property
    def keys(self) -> dict[str, int]:
        return {"release_id": self.release_id} | ({"model_id": self.model_id} if self.model_id else {})

    def partition_of(self, table: Table) -> str:
        return f"{table.name}_m{self.model_id}" if self.model_id else f"{table.name}_r{self.release_id}"


@contextmanager
def building(connection: Connection, table: Table, owner: Owner) -> Iterator[str]:
    """Yield the name of an empty table to fill, then index and attach it, all in one transaction.

    Attaching takes no lock that a reader waits for, unlike `create table ... partition of`.
    """
    name = owner.partition_of(table)
    *leading, last = owner.keys.values()
    names = {"parent": sql.Identifier(table.name), "partition": sql.Identifier(name)}

    def run(statement: str, **values: object) -> None:
        connection.execute(sql.SQL(statement).format(**names, **values))

    with connection.transaction():
        run("create table {partition} (like {parent} including storage)")
        for key, value in owner.keys.items():
            run(
                "alter table {partition} alter {key} set default {value}",
                key=sql.Identifier(key),
                value=value,
            )
        yield name
        low, high = (sql.SQL(", ").join(map(sql.Literal, [*leading, bound])) for bound in (last, last + 1))
        run(
            "alter table {parent} attach partition {partition} for values from ({low}) to ({high})",
            low=low,
            high=high,
        )
        run("analyze {partition}")
    # Autovacuum never analyses a parent, whose statistics plan the joins in users' own queries.
    run("analyze only {parent}" if connection.info.server_version >= 180_000 else "analyze {parent}")


def wait_for_readers(connection: Connection, progress: Progress) -> None:
    """Wait out the transactions that began reading before now.

    Their cached plans lack the new partitions, so a release published under them would look empty.
    """
    holders = """
        select distinct pid, virtualtransaction
        from pg_locks join pg_class on pg_class.oid = relation
        where database = (select oid from pg_database where datname = current_database())
          and relnamespace = 'termserver'::regnamespace and relkind = 'p'
          and mode = 'AccessShareLock' and pid <> pg_backend_pid()
    """
    waiting = set(connection.execute(holders))
    tell_at: float | None = time.monotonic() + PATIENCE_SECONDS
    while waiting := waiting & set(connection.execute(holders)):
        if tell_at and time.monotonic() > tell_at:
            processes = ", ".join(str(pid) for pid, _ in sorted(waiting))
            progress.note(f"Ready to publish once the open transaction of process {processes} has ended.")
            tell_at = None
        time.sleep(POLL_SECONDS)


def remove_unowned(connection: Connection) -> bool:
    """Drop the partitions whose release or model is gone. False: a reader may still need them."""
    unowned = connection.execute(
        """
        select relname, inhrelid is not null, coalesce(inhdetachpending, false)
        from pg_class
        cross join regexp_match(relname, %s) as name
        left join pg_inherits on inhrelid = pg_class.oid
        where relnamespace = 'termserver'::regnamespace and relkind = 'r'
          and name[1] = any (%s)
          and case name[2] when 'r' then name[3]::int not in (select id from stored_release)
                           else name[3]::int not in (select id from stored_model) end
        order by inhdetachpending desc nulls last  -- A half-detached partition blocks the others.
        """,
        [PARTITION_NAME, [table.name for table in metadata.tables.values()]],
    ).fetchall()
    if unowned and not _older_snapshots_end(connection):
        return False
    connection.execute(f"set lock_timeout = '{PATIENCE_SECONDS}s'")
    try:
        for name, is_attached, is_half_detached in unowned:
            if is_attached:
                _detach(connection, name, "finalize" if is_half_detached else "concurrently")
            connection.execute(sql.SQL("drop table {}").format(sql.Identifier(name)))
    except errors.LockNotAvailable:
        return False
    finally:
        if not connection.broken:
            connection.execute("reset lock_timeout")
    return True


def _detach(connection: Connection, partition: str, manner: str) -> None:
    parent = re.sub(PARTITION_NAME, r"\1", partition)
    statement = sql.SQL("alter table {} detach partition {} {}")
    connection.execute(statement.format(sql.Identifier(parent), sql.Identifier(partition), sql.SQL(manner)))


def _older_snapshots_end(connection: Connection) -> bool:
    """Wait a little for the snapshots, here or on a standby, that may still list the removed owners."""
    horizon = connection.execute("select pg_current_xact_id()::xid::text").fetchall()[0][0]
    older = """
        select from pg_stat_activity
        where (datname = current_database() or datid is null)
          and usesysid is not null and pid <> pg_backend_pid()
          and age(backend_xmin) >= age(%s::xid)
    """
    deadline = time.monotonic() + PATIENCE_SECONDS
    while connection.execute(older, [horizon]).rowcount:
        if time.monotonic() > deadline:
            return False
        time.sleep(POLL_SECONDS)
    return True

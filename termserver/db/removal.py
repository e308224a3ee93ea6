"""Drops the partitions whose release or model is gone, without making a reader wait.

`detach concurrently` marks a partition as leaving, and then locks it exclusively. A snapshot from before the
mark still sees the partition, and would queue for that lock. So the two halves are run apart, and whoever
could see the partition is waited out between them.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from psycopg import errors, sql

from termserver.db.address import Connection
from termserver.db.readers import PATIENCE_SECONDS, OpenReaders, older_snapshots_end
from termserver.db.tables import metadata
from termserver.db.tables.base import PARTITION_NAME

PATIENT = f"set lock_timeout = '{PATIENCE_SECONDS}s'"


class Partition(NamedTuple):
    name: str
    parent: str
    is_in_use: bool
    is_leaving: bool  # Neither: it is detached already.

    def run(self, connection: Connection, statement: str) -> None:
        names = {"partition": sql.Identifier(self.name), "parent": sql.Identifier(self.parent)}
        connection.execute(sql.SQL(statement).format(**names))


def remove_unowned(connection: Connection, connect: Callable[[], Connection]) -> bool:
    """False: a reader may still need some, which are left for later."""
    if _unowned(connection) and not older_snapshots_end(connection):  # They may still list the owners.
        return False
    connection.execute(PATIENT)
    try:
        while partitions := _unowned(connection):
            with connect() as gate:
                for partition in partitions:
                    if partition.is_in_use:
                        _mark_as_leaving(connection, gate, partition)
            if not _drop_once_unseen(connection, _unowned(connection)):
                return False
    except errors.LockNotAvailable:
        return False
    finally:
        if not connection.broken:
            connection.execute("reset lock_timeout")
    return True


def _unowned(connection: Connection) -> list[Partition]:
    """One for each parent, which is as many as can be leaving it at a time."""
    query = """
        select distinct on (name[1]) relname, name[1], inhdetachpending is false, inhdetachpending is true
        from pg_class
        cross join regexp_match(relname, %s) as name
        left join pg_inherits on inhrelid = pg_class.oid
        where relnamespace = 'termserver'::regnamespace and relkind = 'r'
          and name[1] = any (%s)
          and case name[2] when 'r' then name[3]::int not in (select id from stored_release)
                           else name[3]::int not in (select id from stored_model) end
        order by name[1], inhdetachpending is true desc, relname
    """
    parents = [table.name for table in metadata.tables.values()]
    return [Partition(*row) for row in connection.execute(query, [PARTITION_NAME, parents])]


def _mark_as_leaving(connection: Connection, gate: Connection, partition: Partition) -> None:
    """The first half alone: the detach times out where it waits for the readers of the parent."""
    partition.run(connection, "alter table {partition} set (autovacuum_enabled = false)")  # Stops one, too.
    with gate.transaction(), suppress(errors.LockNotAvailable):
        partition.run(gate, "lock table only {parent} in access share mode")
        connection.execute("set lock_timeout = '1ms'")
        partition.run(connection, "alter table {parent} detach partition {partition} concurrently")
    connection.execute(PATIENT)


def _drop_once_unseen(connection: Connection, partitions: Sequence[Partition]) -> bool:
    if any(partition.is_in_use for partition in partitions):  # Another session's lock kept the mark off.
        return False
    if not older_snapshots_end(connection):
        return False
    for partition in partitions:  # Changes nothing, but discards the plans that those snapshots made.
        partition.run(connection, "alter table only {parent} alter release_id set statistics default")
    if not OpenReaders(connection).end(PATIENCE_SECONDS):
        return False
    for partition in partitions:
        if partition.is_leaving:
            partition.run(connection, "alter table {parent} detach partition {partition} finalize")
        partition.run(connection, "drop table {partition}")
    return True

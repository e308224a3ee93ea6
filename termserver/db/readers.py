"""Waiting for readers to finish, by polling: a wait for their locks would make others queue behind it."""

import math
import time
from collections.abc import Callable

from termserver.db.address import Connection

POLL_SECONDS = 0.02
PATIENCE_SECONDS = 3.0


class OpenReaders:
    """The transactions that hold locks on partitioned tables now, and so keep to the plans that they have."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._transactions = self._holding_locks()

    @property
    def processes(self) -> list[int]:
        return sorted(pid for pid, _ in self._transactions)

    def end(self, within_seconds: float = math.inf) -> bool:
        def have_ended() -> bool:
            self._transactions &= self._holding_locks()
            return not self._transactions

        return _comes_true(have_ended, within_seconds)

    def _holding_locks(self) -> set[tuple[int, str]]:
        query = """
            select pid, virtualtransaction
            from pg_locks join pg_class on pg_class.oid = relation
            where database = (select oid from pg_database where datname = current_database())
              and relnamespace = 'termserver'::regnamespace and relkind = 'p'
              and mode = 'AccessShareLock' and pid <> pg_backend_pid()
        """
        return set(self._connection.execute(query))


def older_snapshots_end(connection: Connection) -> bool:
    """Wait a little for the snapshots, here or on a standby, that miss what has been committed so far."""
    horizon = connection.execute("select pg_current_xact_id()::xid::text").fetchone()
    older = """
        select from pg_stat_activity
        where (datname = current_database() or datid is null)
          and usesysid is not null and pid <> pg_backend_pid()
          and age(backend_xmin) >= age(%s::xid)
    """
    return _comes_true(lambda: not connection.execute(older, horizon).rowcount, PATIENCE_SECONDS)


def _comes_true(condition: Callable[[], bool], within_seconds: float) -> bool:
    deadline = time.monotonic() + within_seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(POLL_SECONDS)
    return True

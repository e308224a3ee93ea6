"""The connections that a client reads through."""

import os
import threading
import time
import weakref
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, TypeVar

from psycopg import Cursor, errors
from psycopg.pq import TransactionStatus
from psycopg.rows import RowFactory, tuple_row

from termserver.db import schema
from termserver.db.address import Address, Connection
from termserver.db.failures import translated
from termserver.errors import TermserverError, UnavailableError
from termserver.progress import Progress

Row = TypeVar("Row")
Parameters = Sequence[Any] | Mapping[str, Any]

RESTART_SECONDS = 30.0
RETRIES = 2
CALLS_BEFORE_PREPARING = 2
# Those that a new connection cures.
PASSING_ERRORS = (
    errors.SerializationFailure,  # A standby has cancelled a query that held up its replay.
    errors.FeatureNotSupported,  # An upgrade has changed the columns of a prepared statement.
    errors.InvalidSqlStatementName,  # A time-out struck while a statement was being prepared.
)

_pools: "weakref.WeakSet[Pool]" = weakref.WeakSet()


class Pool:
    """Connects on demand, in the caller's thread.

    psycopg_pool connects in background threads, which a fork loses, and which report a wrong password
    only as a time-out.
    """

    def __init__(self, address: Address, progress: Progress, size: int, restart_seconds: float) -> None:
        self.address, self.progress, self.size = address, progress, size
        self.restart_seconds = restart_seconds
        self._has_connected = False
        self._is_direct = True
        self._down_since: float | None = None
        self._reset()
        _pools.add(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Pool, (self.address, Progress(), self.size, self.restart_seconds)

    def _reset(self) -> None:
        self._idle: deque[Connection] = deque()
        self._permits = threading.BoundedSemaphore(self.size)
        weakref.finalize(self, _close_all, self._idle, os.getpid())

    def call(self, factory: RowFactory[Row], function: str, *arguments: object) -> list[Row]:
        """The rows of one of termserver's functions."""
        query = f"select * from termserver.{function}({', '.join(['%s'] * len(arguments))})"
        return self.rows(factory, query, arguments, prepare=True)

    def rows(
        self, factory: RowFactory[Row], query: str, parameters: Parameters = (), *, prepare: bool = False
    ) -> list[Row]:
        """Run a query that changes nothing, and so can be run again if the server restarts under it.

        `prepare` is for one that only calls functions, and so needs the same plan whatever its parameters.
        """
        attempts_left = RETRIES
        while True:
            connection = None
            try:
                with self._lent(prepare) as connection:
                    cursor = connection.cursor(row_factory=factory)
                    self._execute(cursor, query, parameters)
                    return cursor.fetchall()
            except TermserverError as error:
                is_passing = (connection and connection.broken) or isinstance(error.__cause__, PASSING_ERRORS)
                if not (attempts_left and is_passing):
                    raise
                attempts_left -= 1
                self.close()

    def _execute(self, cursor: Cursor[Any], query: str, parameters: Parameters) -> None:
        cursor.execute(query, parameters)

    def connection(self) -> AbstractContextManager[Connection]:
        """For work that cannot be run again: a query first clears out connections that have ended."""
        self.rows(tuple_row, "select")
        return self._lent()

    @contextmanager
    def _lent(self, prepare: bool = False) -> Iterator[Connection]:
        with self._permits, translated():
            connection = self._take()
            connection.prepare_threshold = CALLS_BEFORE_PREPARING if prepare and self._is_direct else None
            try:
                yield connection
            finally:
                if connection.pgconn.transaction_status == TransactionStatus.IDLE:
                    self._idle.append(connection)
                elif not connection.broken:
                    connection.close()

    def _take(self) -> Connection:
        with suppress(IndexError):
            return self._idle.pop()
        return self._open()

    def _open(self) -> Connection:
        connection = self._connect()
        try:
            schema.require_current(connection)
            self._is_direct &= _is_direct(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _connect(self) -> Connection:
        """Waits for a server that has answered before, once in each outage. A wrong URL fails at once."""
        while True:
            try:
                connection = self.address.connect(self.progress)
            except UnavailableError:
                self._down_since = since = self._down_since or time.monotonic()
                if not self._has_connected or time.monotonic() - since >= self.restart_seconds:
                    raise
                time.sleep(0.5)
            else:
                self._has_connected, self._down_since = True, None
                return connection

    def close(self) -> None:
        _close_all(self._idle, os.getpid())


def _is_direct(connection: Connection) -> bool:
    """A pooler, which may lose prepared statements, gives its clients process ids of its own making."""
    return connection.execute("select pg_backend_pid()").fetchone() == (connection.info.backend_pid,)


def _close_all(idle: deque[Connection], owner: int) -> None:
    # In a forked child, closing would end the parent's sessions.
    with suppress(IndexError):
        while owner == os.getpid():
            idle.pop().close()


def _forget_inherited_connections() -> None:
    for pool in _pools:
        pool._reset()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_inherited_connections)

"""The one session at a time that may change what is loaded."""

import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

import polars as pl
import psycopg
from sqlalchemy import Table

from termserver.db import bulk, partitions, removal, schema
from termserver.db.address import Address, Connection
from termserver.db.failures import translated
from termserver.db.readers import PATIENCE_SECONDS, OpenReaders
from termserver.db.requirements import prepare_server
from termserver.errors import UnavailableError
from termserver.progress import Progress

WRITER_LOCK = int.from_bytes(b"termserv")

SESSION_SETTINGS = """
    set statement_timeout = 0;
    set transaction_timeout = 0;
    set idle_session_timeout = 0;
    set idle_in_transaction_session_timeout = 0;
    set default_transaction_isolation = 'read committed';
    set datestyle = iso;
    set jit = off;
    set default_statistics_target = 30;
"""
INDEX_MEGABYTES = 256


@dataclass(frozen=True)
class Writer:
    address: Address
    connection: Connection
    progress: Progress
    _building: set[Connection] = field(default_factory=set)

    def connect(self) -> Connection:
        """Another connection, set up like the writer's own, for work that runs beside it."""
        connection = self.address.connect(self.progress)
        _configure(connection)
        prepare_server(connection)
        return connection

    def store(
        self, table: Table, owner: partitions.Owner, rows: pl.DataFrame, megabytes: int = INDEX_MEGABYTES
    ) -> None:
        """Make `rows` the owner's partition of `table`. Safe to call from several threads."""
        with self.building(table, owner, megabytes) as (connection, name):
            bulk.copy_in(connection, name, rows)

    @contextmanager
    def building(
        self, table: Table, owner: partitions.Owner, megabytes: int = INDEX_MEGABYTES
    ) -> Iterator[tuple[Connection, str]]:
        """Yield a connection and an empty table for it to fill; its indexes may use `megabytes`."""
        with self.connect() as connection:
            # Half of effective_cache_size is the most that the server's own settings suggest it can spare.
            connection.execute(
                """
                select set_config('maintenance_work_mem', least(%s, setting::bigint / 256) || 'MB', false)
                from pg_settings where name = 'effective_cache_size'
                """,
                [megabytes],
            )
            self._building.add(connection)
            try:
                with partitions.building(connection, table, owner) as name:
                    yield connection, name
            finally:
                self._building.discard(connection)

    def run_together(self, jobs: Sequence[Callable[[], None]], threads: int) -> Iterator[None]:
        """Yield as each job ends. A failure or Ctrl-C stops the others."""
        pool = ThreadPoolExecutor(threads)
        try:
            for finished in as_completed([pool.submit(job) for job in jobs]):
                yield finished.result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            for connection in list(self._building):
                with suppress(psycopg.Error):
                    connection.cancel_safe()
            pool.shutdown()

    @contextmanager
    def publishing(self) -> Iterator[Connection]:
        """The transaction in which to change the catalog so that readers see what was stored."""
        # Their cached plans lack the new partitions, so a release published under them would look empty.
        readers = OpenReaders(self.connection)
        if not readers.end(PATIENCE_SECONDS):
            processes = ", ".join(map(str, readers.processes))
            self.progress.note(f"Ready to publish once the open transaction of process {processes} ends.")
            readers.end()
        with self.connection.transaction():
            yield self.connection

    def sweep(self) -> bool:
        """Remove whatever is not published: the debris of a failed job, or what was just replaced."""
        self.connection.execute("""
            delete from stored_model where not is_live;
            delete from stored_release where not is_listed;
        """)
        return removal.remove_unowned(self.connection, self.connect)


@contextmanager
def writing(address: Address, progress: Progress, *, reinstall: bool = False) -> Iterator[Writer]:
    """Wait for any other writer, bring the schema up to date, and clear up before and after."""
    with translated(), address.connect(progress) as connection:
        _configure(connection)
        _take_the_lock(connection, progress)
        prepare_server(connection)
        if schema.installed_stamp(connection) != schema.stamp() or reinstall:
            from termserver.db.migrate import upgrade

            upgrade(address)
        writer = Writer(address, connection, progress)
        writer.sweep()
        try:
            yield writer
        except Exception:
            with suppress(psycopg.Error, UnavailableError):  # With the server gone, the next one clears up.
                writer.sweep()
            raise
        if not writer.sweep():
            progress.note("An open transaction may still read old tables. The next load or drop frees them.")


def _configure(connection: Connection) -> None:
    connection.execute(SESSION_SETTINGS)
    # Lets the server abandon the index build of a killed loader. Servers on Windows cannot.
    with suppress(psycopg.errors.InvalidParameterValue):
        connection.execute("set client_connection_check_interval = '1s'")


def _take_the_lock(connection: Connection, progress: Progress) -> None:
    # Polls, because a waiting statement would hold a snapshot that the other writer must wait out.
    for attempt in itertools.count():
        if connection.execute("select pg_try_advisory_lock(%s)", [WRITER_LOCK]).fetchall()[0][0]:
            return
        if attempt == 0:
            progress.note("Waiting for another load or training in this database to finish.")
        time.sleep(0.2)

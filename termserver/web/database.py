"""How a request reaches the database: read-only, and against the clock."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.requests import Request

from termserver.client import Client
from termserver.db.address import Connection
from termserver.db.pool import Pool
from termserver.errors import UnavailableError


class RequestPool(Pool):
    """One request's use of the server's connections. All of its queries share one time-out.

    The settings last for a transaction, so that none leaks to another client of a PgBouncer.
    """

    def __init__(self, shared: Pool, seconds: float) -> None:
        self.address, self.progress = shared.address, shared.progress
        self.size = max(1, shared.size // 2)  # A batch leaves connections for others.
        self._shared, self._seconds = shared, seconds
        self._deadline = time.monotonic() + seconds

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        with self._shared.connection() as connection:
            milliseconds = int(1000 * (self._deadline - time.monotonic()))
            if milliseconds < 1:
                raise UnavailableError(f"The request ran past the time-out of {self._seconds:g} seconds.")
            connection.execute(f"begin read only; set local statement_timeout = {milliseconds}")
            try:
                yield connection
            finally:
                if not connection.closed:
                    connection.rollback()

    def close(self) -> None:
        self._shared.close()


def client_for(request: Request, terminology: str | None = None) -> Client:
    """A client for one request, on the terminology that it names or else the server's own."""
    state = request.app.state
    return Client(RequestPool(state.client.pool, state.timeout), terminology or state.client.terminology)

"""How a request queries the database: through `rows`, read-only, and against the clock."""

import time
from contextlib import AbstractContextManager
from typing import Any

from psycopg import Cursor
from starlette.requests import Request

from termserver.client import Client
from termserver.db.address import Connection
from termserver.db.pool import Parameters, Pool
from termserver.errors import UnavailableError

_GUARDS = "select set_config('transaction_read_only', 'on', true), set_config('statement_timeout', %s, true)"


class RequestPool(Pool):
    """One request's use of the server's connections. All of its queries share one time-out.

    The settings last for a transaction, so that none leaks to another client of a PgBouncer.
    """

    def __init__(self, shared: Pool, seconds: float) -> None:
        self.address, self.progress = shared.address, shared.progress
        self.size = max(1, shared.size // 2)  # A batch leaves connections for others.
        self._shared, self._seconds = shared, seconds
        self._deadline = time.monotonic() + seconds

    def _lent(self, prepare: bool = False) -> AbstractContextManager[Connection]:  # type: ignore[override]
        return self._shared._lent(prepare)

    def _execute(self, cursor: Cursor[Any], query: str, parameters: Parameters) -> None:
        milliseconds = int(1000 * (self._deadline - time.monotonic()))
        if milliseconds < 1:
            raise UnavailableError(f"The request ran past the time-out of {self._seconds:g} seconds.")
        with cursor.connection.pipeline():  # One transaction, and one round trip.
            cursor.connection.execute(_GUARDS, [str(milliseconds)])
            cursor.execute(query, parameters)

    def close(self) -> None:
        self._shared.close()


def client_for(request: Request, terminology: str | None = None) -> Client:
    """A client for one request, on the terminology that it names or else the server's own."""
    state = request.app.state
    return Client(RequestPool(state.client.pool, state.timeout), terminology or state.client.terminology)

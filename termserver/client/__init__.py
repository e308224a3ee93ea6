"""The Python API. Each query is a thin call of the SQL function of the same name."""

from termserver.client.browsing import Browsing
from termserver.client.constraints import Constraints
from termserver.client.evaluating import Evaluating
from termserver.client.files import Files
from termserver.client.mapping import Mapping
from termserver.client.mapsets import MapSets
from termserver.client.reading import Reading
from termserver.db.address import Address
from termserver.db.pool import RESTART_SECONDS, Pool
from termserver.errors import InputError
from termserver.progress import Progress

DEFAULT_CONNECTIONS = 4


class Client(Mapping, Files, MapSets, Browsing, Reading, Constraints, Evaluating):
    """A handle on one terminology in one database. It can be shared by threads, forked and pickled."""


def connect(
    url: str | None = None,
    terminology: str | None = None,
    *,
    connections: int = DEFAULT_CONNECTIONS,
    restart_seconds: float = RESTART_SECONDS,
    progress: Progress | None = None,
) -> Client:
    """Open a client. Nothing is connected until the first call.

    `url` defaults to TERMSERVER_URL, else the embedded server. `terminology` is NAME or NAME@VERSION; it
    defaults to TERMSERVER_TERMINOLOGY, else the only one that is loaded. A call waits for up to
    `restart_seconds` for a server that has gone away to come back.
    """
    if connections < 1:
        raise InputError(f"A client needs at least one connection, not {connections}.")
    pool = Pool(Address.resolve(url), progress or Progress(), connections, restart_seconds)
    return Client(pool, terminology)

"""Which database to use: the one that a URL names, or the embedded server."""

import os
from dataclasses import dataclass, field
from typing import Self

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import TupleRow

from termserver.db.embedded.home import Home
from termserver.db.failures import failed_to_connect
from termserver.errors import InputError, NotFoundError
from termserver.progress import Progress

Connection = psycopg.Connection[TupleRow]

SECRETS = ("password", "sslpassword", "oauth_client_secret", "scram_client_key", "scram_server_key")


@dataclass(frozen=True)
class Address:
    url: str = field(repr=False)
    home: Home | None = None  # Set for the embedded server.

    @classmethod
    def resolve(cls, url: str | None = None) -> Self:
        if url := url or os.environ.get("TERMSERVER_URL"):
            _check(url)
            return cls(url)
        home = Home.from_environment()
        return cls(home.url, home)

    @property
    def without_password(self) -> str:
        parts = conninfo_to_dict(self.url)
        if not any(secret in parts for secret in SECRETS):
            return self.url
        return make_conninfo("", **{key: value for key, value in parts.items() if key not in SECRETS})

    def start(self, progress: Progress, *, create: bool = False) -> None:
        """Start the embedded server, if that is what this is. Only `create` makes a new one."""
        if self.home is None:
            return
        if not (create or self.home.exists):
            raise NotFoundError(
                f"There is no database: TERMSERVER_URL is not set, and {self.home.folder} holds none.\n"
                "Set the URL, or run `termserver demo` or `termserver load` to create one."
            )
        from termserver.db.embedded import server

        server.start(self.home, progress)

    def connect(self, progress: Progress) -> Connection:
        """A new connection in autocommit mode."""
        try:
            return self._connect()
        except psycopg.OperationalError as error:
            if self.home is None:
                raise failed_to_connect(error) from None
        self.start(progress)
        return self._connect()

    def _connect(self) -> Connection:
        defaults = {"application_name": "termserver"}
        if "PGCONNECT_TIMEOUT" not in os.environ:
            defaults["connect_timeout"] = "10"
        settings = {**defaults, **conninfo_to_dict(self.url), "client_encoding": "UTF8"}
        # No prepared statements, unless the pool finds them safe: PgBouncer may lose them.
        return psycopg.connect(make_conninfo("", **settings), autocommit=True, prepare_threshold=None)


def _check(url: str) -> None:
    """Refuse a malformed URL without quoting it: libpq would show the parts of a password that it split."""
    try:
        parts = {key: str(value) for key, value in conninfo_to_dict(url).items()}
    except psycopg.ProgrammingError:
        parts = {"port": "unreadable"}
    ports_are_numbers = all(port.isdigit() for port in parts.get("port", "").split(",") if port)
    if not ports_are_numbers or "@" in parts.get("host", "")[1:] + parts.get("dbname", ""):
        raise InputError(
            "The database URL is malformed. It should look like postgresql://user:password@host:5432/name, "
            "with any of @ : / ? % in the password percent-encoded."
        ) from None

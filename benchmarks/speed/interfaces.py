"""Calls a feature through SQL, Python, HTTP or the command line."""

import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import psycopg

from benchmarks.speed.features import Feature
from benchmarks.speed.timing import TERMSERVER, Call, run
from termserver import Client


@dataclass(frozen=True)
class Interfaces:
    terminology: str
    connection: psycopg.Connection
    server: HTTPConnection

    def of(self, feature: Feature) -> dict[str, Call]:
        """Those that offer it."""

        def sql(*arguments: object) -> None:
            self.connection.execute(f"select * from {feature.sql}", arguments).fetchall()

        def http(*arguments: object) -> None:
            try:
                request(*arguments)
            except ConnectionError:  # The server hangs up on a connection that is idle between turns.
                self.server.close()
                request(*arguments)

        def request(*arguments: object) -> None:
            if feature.posts:
                body = json.dumps({feature.posts: arguments[0]})
                self.server.request("POST", feature.http, body, {"Content-Type": "application/json"})
            else:
                self.server.request("GET", feature.http.format(*(quote(text, safe="") for text in arguments)))
            reply = self.server.getresponse()
            content = reply.read()
            if reply.status != 200:
                raise RuntimeError(f"{feature.name}: {content!r}")

        def cli(*arguments: object) -> None:
            words = arguments[0] if isinstance(arguments[0], list) else arguments
            run([*TERMSERVER, "-t", self.terminology, *feature.cli, "--", *words])

        offered = {
            "SQL": feature.sql and sql,
            "Python": feature.python,
            "HTTP": feature.http and http,
            "CLI": feature.cli and cli,
        }
        return {name: call for name, call in offered.items() if call}


@contextmanager
def interfaces(ts: Client) -> Iterator[Interfaces]:
    with tempfile.NamedTemporaryFile("r+") as log:
        serve = subprocess.Popen([*TERMSERVER, "serve", "--port", "0", "-t", ts.terminology], stderr=log)
        try:
            while not (address := re.search(r"http://([\d.:]+)", Path(log.name).read_text())):
                if serve.poll() is not None:
                    raise RuntimeError(Path(log.name).read_text())
                time.sleep(0.1)
            with (
                psycopg.connect(ts.pool.address.url, autocommit=True) as connection,
                closing(HTTPConnection(address[1])) as server,
            ):
                connection.execute("select set_config('termserver.terminology', %s, false)", [ts.terminology])
                connection.execute("set search_path = termserver")
                yield Interfaces(ts.terminology, connection, server)
        finally:
            serve.terminate()
            serve.wait()

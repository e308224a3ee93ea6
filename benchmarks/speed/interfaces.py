"""Calls a feature through SQL, Python, HTTP or the command line, and times it."""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import quote

import psycopg

from benchmarks.speed.features import Feature
from termserver import Client

TERMSERVER = [sys.executable, "-m", "termserver"]
Call = Callable[..., object]


@dataclass(frozen=True)
class Timing:
    median: float  # Milliseconds.
    p99: float


def timed(call: Call, draw: Callable[[], tuple[str, ...]], calls: int) -> Timing:
    """After a fifth as many calls to warm up."""
    times = []
    for arguments in [draw() for _ in range(calls + calls // 5)]:
        started = time.perf_counter()
        call(*arguments)
        times.append(1000 * (time.perf_counter() - started))
    times = times[-calls:]
    return Timing(statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[-1])


@dataclass(frozen=True)
class Interfaces:
    terminology: str
    connection: psycopg.Connection
    server: HTTPConnection

    def of(self, feature: Feature) -> dict[str, Call | None]:
        def sql(*arguments: str) -> None:
            self.connection.execute(f"select * from termserver.{feature.sql}", arguments).fetchall()

        def http(*arguments: str) -> None:
            self.server.request("GET", feature.http.format(*(quote(text, safe="") for text in arguments)))
            reply = self.server.getresponse()
            body = reply.read()
            if reply.status != 200:
                raise RuntimeError(f"{feature.name}: {body!r}")

        def cli(*arguments: str) -> None:
            command = [*TERMSERVER, "-t", self.terminology, *feature.cli, "--", *arguments]
            subprocess.run(command, check=True, capture_output=True)

        self.server.close()  # The server hangs up on an idle connection. The next request opens another.
        return {
            "SQL": feature.sql and sql,
            "Python": feature.python,
            "HTTP": feature.http and http,
            "CLI": feature.cli and cli,
        }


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
                yield Interfaces(ts.terminology, connection, server)
        finally:
            serve.terminate()
            serve.wait()

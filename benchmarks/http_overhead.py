"""How much `termserver serve` adds to the SQL call, for one client on a kept connection.

python -m benchmarks.http_overhead [-t TERMINOLOGY]
"""

import http.client
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import click
import psutil

import termserver
from termserver.demo import EXAMPLE_PHRASES


@click.command()
@click.option("-t", "--terminology")
@click.option("--rounds", default=200)
def main(terminology: str | None, rounds: int) -> None:
    command = [sys.executable, "-m", "termserver", "serve", "--port", "0"]
    with (
        termserver.connect(terminology=terminology) as ts,
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server,
    ):
        try:
            assert server.stderr
            port = int(re.findall(r":(\d+)/", server.stderr.readline())[0])
            connection = http.client.HTTPConnection("127.0.0.1", port)

            def over_http(phrase: str) -> None:
                body = json.dumps({"phrase": phrase, "terminology": terminology}).encode()
                connection.request("POST", "/api/map", body, {"Content-Type": "application/json"})
                reply = connection.getresponse()
                assert reply.read()
                assert reply.status == 200

            def in_sql(phrase: str) -> None:
                with ts.pool.connection() as database:
                    query = "select * from termserver.map_phrase(%s, terminology => %s)"
                    database.execute(query, [phrase, terminology]).fetchall()

            over_http("warm up")
            process = psutil.Process(server.pid)
            cpu_before, pairs = sum(process.cpu_times()[:2]), []
            for phrase in EXAMPLE_PHRASES * rounds:
                pairs.append([_milliseconds(partial(call, phrase)) for call in (in_sql, over_http)])
                server.stderr.readline()  # The access log, which would fill the pipe.
            cpu = sum(process.cpu_times()[:2]) - cpu_before
        finally:
            server.terminate()
    print(f"SQL call, median        {statistics.median(sql for sql, _ in pairs):.2f} ms")
    print(f"HTTP overhead, median   {statistics.median(web - sql for sql, web in pairs):.2f} ms")
    print(f"server CPU per request  {1000 * cpu / len(pairs):.2f} ms")


def _milliseconds(call: Callable[[], None]) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


if __name__ == "__main__":
    main()

"""The server's limits and safe defaults, each tried on a server that the test starts."""

import re
import signal
import socket
import struct
import subprocess
import sys

import httpx
import psycopg
import pytest
from psycopg.rows import scalar_row

import termserver
from termserver.cli.commands import serve
from termserver.errors import SetupError, UnavailableError
from termserver.web.database import RequestPool
from termserver.web.limits import MAX_BODY_BYTES
from tests.web import sample


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:1", 200), ("[::1]:8000", 200), ("other.test", 421), ("127.0.0.1.other.test", 421)],
)
def test_only_known_host_names_are_answered(http, host, status):
    assert http.get("/api/health", headers={"Host": host}).status_code == status


def test_a_host_name_can_be_allowed(serving, small):
    with serving(small, host_names=["Terms.test"]) as http:
        assert http.get("/api/health", headers={"Host": "terms.test:443"}).status_code == 200


@pytest.mark.parametrize("path", ["/", "/api/health", "/nothing"])
def test_safe_headers(http, path):
    headers = http.get(path, headers={"Origin": "https://other.test"}).headers
    assert "default-src 'self'" in headers["content-security-policy"]
    assert headers["cache-control"] == "no-store"
    assert "access-control-allow-origin" not in headers


def test_a_large_body_is_refused_whether_or_not_it_is_announced(http):
    body = b" " * (MAX_BODY_BYTES + 1)
    assert "4 MB" in http.post("/api/map", content=body).json()["detail"]
    chunked = http.post("/fhir/r4/ValueSet/$expand", content=iter([body]))
    assert (chunked.status_code, chunked.json()["issue"][0]["code"]) == (413, "too-long")


def test_long_headers_are_refused(http):
    assert "64 KB" in http.get("/api/health", headers={"Padding": "x" * 70_000}).json()["detail"]


def test_a_body_is_read_from_a_client_that_offers_http2(http):
    """As Java's does."""
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    reply = http.post("/api/search", json={"text": "asthma"}, headers=offer)
    assert reply.json()[0]["concept_code"] == sample.ASTHMA


@pytest.mark.parametrize("path", ["/api/search", "/fhir/r4/CodeSystem/$lookup"])
@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[" * 100_000,
        b"\xff\xfe\xfd",
        b"null",
        b'{"text": NaN}',
        b'{"text": "a", "\\ud800": 1}',
        b"9" * 5000,
    ],
    ids=len,
)
def test_a_malformed_body_is_the_clients_error(http, path, body):
    assert http.post(path, content=body, headers={"Content-Type": "application/json"}).status_code in (
        400,
        422,
    )


def test_requests_cannot_write_and_leave_no_settings_behind(small):
    with termserver.connect(small.pool.address.url, connections=1) as ts:
        with pytest.raises(SetupError, match="read-only"):
            RequestPool(ts.pool, 5).rows(scalar_row, "create table written ()")
        assert RequestPool(ts.pool, 5).rows(scalar_row, "show statement_timeout") != ["0"]
        with ts.pool.connection() as connection:
            assert connection.execute("show statement_timeout").fetchone() == ("0",)


def test_the_time_out_covers_all_of_a_requests_queries(small):
    pool = RequestPool(small.pool, 0.3)

    def two_short_queries():
        for _ in range(2):
            pool.rows(scalar_row, "select pg_sleep(0.2)")

    with pytest.raises(UnavailableError, match=r"time-?out"):
        two_short_queries()


def test_a_query_that_is_held_up_times_out_and_the_server_carries_on(serving, small):
    lookup = f"/fhir/r4/CodeSystem/$lookup?system={sample.SCT}&code={sample.ASTHMA}"
    with serving(small, timeout=1) as http:
        with psycopg.connect(small.pool.address.url) as other:
            other.execute("lock termserver.stored_concept")
            assert http.get(lookup).status_code == 503
        assert http.get(lookup).status_code == 200


@pytest.mark.parametrize("wait", [0, 10_000], ids=["ending", "ended"])
def test_a_request_outlasts_the_end_of_its_idle_connection(small, wait):
    with psycopg.connect(small.pool.address.url, autocommit=True) as other:
        for _ in range(5):
            (ended,) = small.pool.rows(scalar_row, "select pg_backend_pid()")
            other.execute("select pg_terminate_backend(%s, %s)", [ended, wait])
            assert RequestPool(small.pool, 30).rows(scalar_row, "select pg_backend_pid()") != [ended]


def test_the_command_listens_on_loopback_and_logs_no_phrase(small):
    command = [sys.executable, "-m", "termserver", "--url", small.pool.address.url, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            with socket.create_connection(("127.0.0.1", httpx.URL(url).port)) as impatient:
                impatient.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # Resets.
                impatient.sendall(b"GET /api/health HTTP/1.1\r\nHost: localhost\r\n\r\n")
            reply = httpx.get(f"{url}/api/search?terminology=snomed&text=asthma", trust_env=False, timeout=60)
        finally:
            process.send_signal(signal.SIGINT)
        log = process.stdout.read()
    assert reply.json()[0]["concept_code"] == sample.ASTHMA
    assert "127.0.0.1 GET /api/search 200\n" in log
    assert "asthma" not in log
    assert "Traceback" not in log
    assert process.returncode == 0, log


def test_the_command_fails_plainly(cli, small, http, monkeypatch):
    assert "Check --host and --port" in cli(small, "serve", "--port", http.base_url.port).stderr
    assert "is not loaded" in cli(small, "serve", "-t", "loinc").stderr
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    result = cli(small, "serve")
    assert (result.exit_code, "termserver[serve]" in result.stderr) == (1, True)

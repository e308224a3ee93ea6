"""The client under threads, forks, restarts and PgBouncer."""

import itertools
import multiprocessing
import os
import pickle
import shutil
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import psycopg
import pytest
from psycopg.conninfo import make_conninfo
from psycopg.rows import scalar_row

import termserver
from termserver.db.embedded import server
from termserver.db.embedded.home import Home, is_root, server_account
from termserver.mapping import BATCH_PHRASES
from termserver.progress import Progress
from tests.mapsets.clinic import FINDINGS, ID, write_csv, write_release


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A server that these tests may stop. Clients get its URL, so they cannot start it."""
    home = Home(tmp_path_factory.mktemp("restarted"))
    server.start(home, Progress())
    with termserver.connect(home.url) as client:
        client.load("rf2", write_release(home.folder, "20250101"), train="termvec")
    yield home
    server.stop(home, Progress())


@pytest.fixture
def client(home):
    server.start(home, Progress())
    with termserver.connect(home.url) as client:
        yield client


def best(client, phrase="Asthma"):
    return client.map(phrase, 1)[0].concept_code


def backend(client):
    return client.pool.rows(scalar_row, "select pg_backend_pid()")[0]


def test_map_many_reads_only_a_little_ahead_of_an_endless_stream(client):
    taken = itertools.count()
    results = client.map_many(FINDINGS[number % 3] for number in taken)
    assert [matches[0].concept_name for matches in itertools.islice(results, 6)] == FINDINGS[:3] * 2
    results.close()
    assert next(taken) <= (2 * client.pool.size + 2) * BATCH_PHRASES


def test_threads_share_a_bounded_pool(client):
    with ThreadPoolExecutor(12) as threads:
        assert list(threads.map(best, itertools.repeat(client), FINDINGS)) == [ID[name] for name in FINDINGS]
        assert len(set(threads.map(backend, [client] * 50))) <= client.pool.size


def test_a_pickled_client_keeps_its_terminology_and_has_its_own_connections(client):
    own = backend(client)
    with pickle.loads(pickle.dumps(client.on("snomed@20250101"))) as copy:
        assert (copy.terminology, best(copy)) == ("snomed@20250101", ID["Asthma"])
        assert backend(copy) != own


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_leaves_the_parents_connection_alone(client):
    own, context = backend(client), multiprocessing.get_context("fork")
    answers, frame = context.SimpleQueue(), pd.DataFrame({"text": ["Asthma"] * 1000})
    client.map_frame(frame, "text")

    def in_the_child():
        with client:
            answers.put((backend(client) != own, client.map_frame(frame, "text")["concept_code"][0]))

    child = context.Process(target=in_the_child, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
    assert (answers.get(), backend(client)) == ((True, ID["Asthma"]), own)


def test_a_stream_outlasts_a_restart(client, home):
    phrases = FINDINGS * 80
    results = client.map_many(phrases)
    found = [next(results)]
    server.stop(home, Progress())
    starter = threading.Timer(1, server.start, [home, Progress()])
    starter.start()
    found += results
    starter.join()
    assert [matches[0].concept_name for matches in found] == phrases


def end(client, pid):
    with psycopg.connect(client.pool.address.url) as other:
        other.execute("select pg_terminate_backend(%s)", [pid])


def test_a_connection_that_the_server_has_just_ended_is_replaced(client):
    for _ in range(10):
        end(client, backend(client))
        assert best(client) == ID["Asthma"]
        end(client, ended := backend(client))
        with client.pool.connection() as connection:
            assert connection.execute("select pg_backend_pid()").fetchone() != (ended,)


def test_one_phrase_maps_as_in_a_batch(client):
    for options in ({}, {"leaves": True}, {"within": ID["Asthma"]}):
        phrases = [*FINDINGS, "astma", "", None]
        assert [client.map(phrase, 3, **options) for phrase in phrases] == list(
            client.map_many(phrases, 3, **options)
        )


def test_a_server_that_stays_away_is_a_typed_error(client, home):
    with termserver.connect(home.url, restart_seconds=0.1) as impatient:
        best(impatient)
        server.stop(home, Progress())
        with pytest.raises(termserver.UnavailableError, match="Cannot connect"):
            best(impatient)
        server.start(home, Progress())
        assert best(impatient) == ID["Asthma"]


@pytest.mark.parametrize(
    ("options", "error"),
    [({"k": 0}, termserver.InputError), ({"within": "1"}, termserver.NotFoundError)],
)
def test_errors_are_typed_and_survive_pickling(client, options, error):
    with pytest.raises(error) as raised:
        client.map("Asthma", **options)
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


@pytest.fixture
def pgbouncer(client, home):
    """The URL of a PgBouncer in transaction mode, with fewer server connections than the client has."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    if program is None:
        pytest.skip("needs pgbouncer")
    # Like the server, it will not run as root, and so reaches the server's socket from inside its folder.
    user, group = server_account()
    account = {"user": user, "group": group, "cwd": home.socket_folder} if is_root() else {}
    with tempfile.TemporaryDirectory() as folder:
        os.chown(folder, user, group)
        settings = Path(folder, "pgbouncer.ini")
        sockets = "/proc/self/cwd" if is_root() else home.socket_folder
        settings.write_text(
            f"[databases]\npostgres = host={sockets} user=termserver\n"
            f"[pgbouncer]\nunix_socket_dir = {folder}\nlisten_port = 5432\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 2\nserver_round_robin = 1\n"
        )
        url = make_conninfo(home.url, host=folder)
        with subprocess.Popen([program, "--quiet", settings], **account) as process:
            while psycopg.pq.PGconn.ping(url.encode()) != psycopg.pq.Ping.OK:
                assert process.poll() is None
                time.sleep(0.05)
            yield url
            process.kill()


def prepared_statements(ts):
    return ts.pool.rows(scalar_row, "select statement from pg_prepared_statements")


def test_repeated_calls_are_prepared_and_outlive_errors(client, home):
    with termserver.connect(home.url) as direct:
        expected = client.map("Asthma", 3)
        for _ in range(5):
            assert direct.map("Asthma", 3) == expected
            with pytest.raises(termserver.InputError):
                direct.map("Asthma", 0)
        assert any("map_phrase" in statement for statement in prepared_statements(direct))


def test_a_prepared_call_outlives_a_change_of_its_columns(client, home):
    define = "create function termserver.answer() returns {} language sql return 42"
    with termserver.connect(home.url) as direct, psycopg.connect(home.url, autocommit=True) as upgrade:
        for column_type in ("integer", "bigint"):
            upgrade.execute(define.format(column_type))
            try:
                assert [direct.pool.call(scalar_row, "answer") for _ in range(5)] == [[42]] * 5
            finally:
                upgrade.execute("drop function termserver.answer")


def test_a_call_outlives_the_loss_of_its_prepared_statement(client, home):
    with termserver.connect(home.url) as direct:
        expected = [direct.map("Asthma") for _ in range(5)][-1]
        with direct.pool.connection() as connection:
            connection.execute("do $$ begin execute 'deallocate all'; end $$")  # Unseen by psycopg.
        assert direct.map("Asthma") == expected


def test_nothing_is_prepared_through_pgbouncer(client, pgbouncer):
    with termserver.connect(pgbouncer) as pooled:
        assert [pooled.map("Asthma") for _ in range(10)] == [client.map("Asthma")] * 10
        assert prepared_statements(pooled) == []


def test_through_pgbouncer(client, pgbouncer, tmp_path):
    phrases = FINDINGS * 40
    with termserver.connect(pgbouncer) as pooled:
        assert list(pooled.map_many(phrases, 3)) == list(client.map_many(FINDINGS, 3)) * 40
        codes = write_csv(tmp_path / "codes.csv", ["code", "text"], [["A", "Asthma"]])
        assert pooled.mapset("pooled").map_file(codes, "text", "code").counts == {"auto": 1}

"""Whatever happens to a load, the live release answers, nothing half-made shows, and the next load works."""

import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import psycopg
import pytest

import termserver
from termserver.db.embedded import server
from termserver.db.embedded.home import Home
from termserver.progress import Progress
from tests.releases.conftest import ASTHMA
from tests.rf2_package import Package

OLD, NEW = "snomed@20250101", "snomed@20250701"
STAGES = {
    'attach partition "stored_relationship': OLD,
    'attach partition "node2vec': OLD,
    " finalize": OLD,
    "drop table": OLD,
    "set is_current = true": OLD,
    "delete from termserver.stored_release": NEW,
}


@pytest.fixture
def own_server(tmp_path, monkeypatch):
    """A client on an embedded server that this test may break, in a folder that it may prepare."""
    monkeypatch.setenv("TERMSERVER_HOME", str(tmp_path / "home"))
    with termserver.connect() as client:
        yield client
    server.stop(Home.from_environment(), Progress())


def assert_whole(ts, label):
    (current,) = [release for release in ts.releases() if release.is_current]
    assert f"snomed@{current.version}" == label
    assert all(release.models == ["node2vec"] for release in ts.releases())
    assert ts.search("asthma")[0].concept_code == str(ASTHMA)
    assert ts.similar(ASTHMA)


@pytest.mark.parametrize("victim", ["loader", "server"])
def test_kill_9_at_each_stage(own_server, january, july, owners_of_tables, victim):
    ts = own_server
    ts.load("rf2", january, train=["node2vec"])
    # Each run but the first also starts from the debris of the one before.
    for statement, expected in STAGES.items():
        postmaster = (ts.pool.address.home.data / "postmaster.pid").read_text().split()[0]
        arguments = [statement, postmaster if victim == "server" else "0", july, OLD]
        script = Path(__file__).with_name("dying_loader.py")
        run = subprocess.run([sys.executable, script, *arguments], capture_output=True, text=True)
        assert "went away" in run.stderr if victim == "server" else run.returncode == -9, run.stderr
        assert_whole(ts, expected)
    ts.load("rf2", july, train=["node2vec"])
    stored, published = owners_of_tables(ts)
    assert stored == published


@pytest.fixture
def small_disk(tmp_path):
    folder = tmp_path / "home"
    folder.mkdir()
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=160m", "tmpfs", folder], capture_output=True
    ).returncode:
        pytest.skip("needs the right to mount a small file system")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def test_a_full_disk(small_disk, own_server, january, july, owners_of_tables):
    ts = own_server
    ts.load("rf2", january, train=["node2vec"])
    room = os.statvfs(small_disk)
    (filler := small_disk / "filler").write_bytes(bytes(room.f_bavail * room.f_frsize - 200_000))
    with pytest.raises(termserver.UnavailableError, match="ran out of space"):
        ts.load("rf2", july, train=["node2vec"])
    assert_whole(ts, OLD)
    filler.unlink()
    ts.load("rf2", july, train=["node2vec"])
    assert_whole(ts, NEW)
    stored, published = owners_of_tables(ts)
    assert stored == published


def test_two_first_loads_at_once(ts, january, july):
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda path: ts.load("rf2", path, train=["node2vec"]), [january, july]))
    assert len(ts.releases()) == 2
    assert_whole(ts, NEW)


def test_a_bad_file_leaves_the_live_release_alone(ts, january, july):
    ts.load("rf2", january, train=["node2vec"])
    july.write_bytes(july.read_bytes()[:-200])
    with pytest.raises(termserver.InputError):
        ts.load("rf2", july)
    assert_whole(ts, OLD)


READS = [
    "select concept_code from termserver.map_phrase('asthma', 1, model => 'snomed2vec')",
    f"select concept_code from termserver.concept where concept_code = '{ASTHMA}'",
    f"select descendant_code from termserver.transitive_closure where descendant_code = '{ASTHMA}'",
    """select concept_code from termserver.snomed2vec_vector where release_id = termserver.release_id()
       order by embedding <=> termserver.embed('asthma', 'snomed2vec') limit 1""",
]


def read_until(stopped, url, begin):
    """Each read must give asthma. The lock time-out turns any wait into an error."""
    rounds = 0
    with psycopg.connect(url, autocommit=True, prepare_threshold=0) as connection:
        connection.execute("set lock_timeout = '1ms'")
        connection.execute("set plan_cache_mode = force_generic_plan")
        while not stopped.is_set():
            connection.execute(begin or "select")
            for _ in range(10):
                for query in READS:
                    assert connection.execute(query).fetchall() == [(str(ASTHMA),)], query
                time.sleep(0.02 if begin else 0.002)
            connection.execute("commit" if begin else "select")
            rounds += 1
    return rounds


def test_readers_see_no_error_gap_or_wait_through_reloads_and_drops(ts, january, tmp_path):
    previous = ts.load("rf2", january, train=["snomed2vec"]).release
    stopped = threading.Event()
    beginnings = [None, "begin", "begin isolation level repeatable read"]
    with ThreadPoolExecutor(len(beginnings)) as threads:
        readers = [threads.submit(read_until, stopped, ts.pool.address.url, begin) for begin in beginnings]
        try:
            for month in (2, 3):
                package = Package(f"20250{month}01")
                package.concept(ASTHMA, "Asthma")
                loaded = ts.load(
                    "rf2", package.write(tmp_path / f"{month}.zip"), train=["snomed2vec"]
                ).release
                ts.drop(previous)
                previous = loaded
            ts.train("snomed2vec")
        finally:
            stopped.set()
    assert all(reader.result() > 1 for reader in readers)


def wait_until(connection, query):
    deadline = time.monotonic() + 20
    while not connection.execute(query).rowcount:
        assert time.monotonic() < deadline, query
        time.sleep(0.01)


def test_snapshots_taken_during_a_drop_do_not_queue_behind_it(ts, january, july, owners_of_tables):
    """They still see the partition that is being detached, and so lock it."""
    ts.load("rf2", january, train=False)
    partition = f"termserver.stored_concept_r{ts.release_id()}"
    ts.load("rf2", july, train=False)
    with ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor(1))
        watcher, vacuum, early, first, second = (
            stack.enter_context(psycopg.connect(ts.pool.address.url, autocommit=True)) for _ in range(5)
        )
        vacuum.execute(f"begin; lock table {partition} in share update exclusive mode")
        early.execute("begin; lock table only termserver.stored_concept in access share mode")
        drop = threads.submit(ts.drop, OLD)
        wait_until(watcher, f"select from pg_locks where relation = '{partition}'::regclass and not granted")
        for reader in (first, second):
            reader.execute("set lock_timeout = '1ms'; begin isolation level repeatable read; select")
        vacuum.execute("commit")
        wait_until(
            watcher, f"select from pg_inherits where inhrelid = '{partition}'::regclass and inhdetachpending"
        )
        time.sleep(0.1)
        assert first.execute(READS[1]).rowcount == 1
        early.execute("commit")
        time.sleep(0.3)  # For the drop to ask for its exclusive lock, if it is going to.
        assert second.execute(READS[1]).rowcount == 1
        for reader in (first, second):
            reader.execute("commit")
        assert drop.result() == [OLD]
    stored, published = owners_of_tables(ts)
    assert stored == published


def test_a_transaction_that_never_ends_keeps_its_release_through_a_drop(ts, january, july, owners_of_tables):
    ts.load("rf2", january, train=False)
    ts.load("rf2", july, train=False)
    query = f"select concept_name from termserver.lookup('{ASTHMA}', '{OLD}')"
    with psycopg.connect(ts.pool.address.url) as reader:
        reader.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        assert reader.execute(query).fetchall() == [("Asthma",)]
        assert ts.drop(OLD) == [OLD]
        assert reader.execute(query).fetchall() == [("Asthma",)]
    ts.load("rf2", july, train=False)
    stored, published = owners_of_tables(ts)
    assert stored == published

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg
import pytest

from termserver.db.embedded import server
from termserver.db.embedded.home import Home
from termserver.progress import Progress


def run(*arguments):
    return subprocess.run([sys.executable, "-m", "termserver", *arguments], capture_output=True, text=True)


@pytest.fixture
def home(tmp_path, monkeypatch, request):
    folder = tmp_path / getattr(request, "param", "home")
    monkeypatch.setenv("TERMSERVER_HOME", str(folder))
    yield Home(folder)
    run("db", "stop")


@pytest.mark.parametrize("command", [["map", "pain"], ["psql"], ["db", "upgrade"], ["train", "node2vec"]])
def test_other_commands_create_no_database(home, command):
    result = run(*command)
    assert result.returncode == 1
    assert "There is no database" in result.stderr
    assert not home.folder.exists()


@pytest.mark.parametrize("home", ["it's a very, very long name " * 5], indirect=True, ids=["long"])
def test_first_starts_race_safely_in_a_folder_too_long_for_a_socket(home):
    with ThreadPoolExecutor(2) as threads:
        results = list(threads.map(lambda _: run("db", "start"), range(2)))
    assert [result.returncode for result in results] == [0, 0]
    assert sum("Started" in result.stderr for result in results) == 1
    assert run("psql", "-tAc", "show listen_addresses").stdout == "\n"
    assert home.socket_folder.stat().st_mode & 0o077 == 0


def test_a_stopped_server_starts_on_demand_despite_a_stale_pid_file(home):
    run("db", "start")
    pid_file = home.data / "postmaster.pid"
    rest = pid_file.read_text().partition("\n")[2]
    assert "Stopped" in run("db", "stop").stderr
    assert "is stopped" in run("db", "status").stderr
    pid_file.write_text(f"{os.getpid()}\n{rest}")
    result = run("list")
    assert "Started" in result.stderr
    assert "No terminology is loaded" in result.stderr
    assert "running" in run("db", "status").stdout


def test_a_server_that_is_recovering_from_a_crash_can_be_stopped(home):
    server.start(home, Progress())
    with psycopg.connect(home.url) as connection:
        backend = psutil.Process(connection.info.backend_pid)
        backend.kill()
        backend.wait()
    while "was interrupted" not in home.log.read_text():
        time.sleep(0.005)
    assert server.stop(home, Progress())
    assert not server.is_running(home)

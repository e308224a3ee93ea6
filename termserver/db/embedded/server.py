"""Creating, starting and stopping the embedded server."""

import shlex
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import psutil
from filelock import FileLock
from psycopg import pq

from termserver.db.embedded.home import ROLE, SOCKET, Home, is_root, make_private, server_account
from termserver.db.embedded.programs import program
from termserver.errors import SetupError, UnavailableError
from termserver.progress import Progress

START_SECONDS = 120  # Enough to recover from a crash in the middle of a load.
ORPHAN_SECONDS = 10


def is_running(home: Home) -> bool:
    """Whether a server listens, be it ready or still recovering."""
    with socket.socket(socket.AF_UNIX) as probe:
        return probe.connect_ex(str(home.socket_folder / SOCKET)) == 0


def start(home: Home, progress: Progress) -> None:
    """Return once the server accepts connections, after creating and starting it if need be."""
    home.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(home.folder / "server.lock"):
        if not home.exists:
            _create(home, progress)
        deadline = time.monotonic() + START_SECONDS
        while not _is_ready(home):
            if not _is_alive(home):
                _launch(home, progress)
            elif time.monotonic() > deadline:
                raise UnavailableError(f"The embedded server does not answer. See {home.log}.")
            else:
                time.sleep(0.05)


def stop(home: Home, progress: Progress) -> bool:
    """Stop the server, and say whether it was running."""
    if not home.exists:
        return False
    with FileLock(home.folder / "server.lock"):
        if not _is_alive(home):
            return False
        # Asked for a fast stop while it recovers from a crash, PostgreSQL can hang for good.
        mode = "fast" if _is_ready(home) else "immediate"
        if _run(home, home.data, program("pg_ctl", progress), "stop", f"--mode={mode}") != 0:
            raise UnavailableError(f"The embedded server did not stop: {_last_complaint(home)}")
        return True


def _create(home: Home, progress: Progress) -> None:
    initdb = program("initdb", progress)
    unfinished = home.folder / "data.new"
    shutil.rmtree(unfinished, ignore_errors=True)
    make_private(unfinished)
    options = [f"--username={ROLE}", "--auth-local=trust", "--auth-host=reject", "--encoding=UTF8"]
    options += ["--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
    options += [f"--set={name}={value}" for name, value in _settings().items()]
    if _run(home, unfinished, initdb, *options) != 0:
        raise SetupError(f"Could not create the embedded database: {_last_complaint(home)}")
    unfinished.rename(home.data)


def _settings() -> dict[str, str]:
    """Written to postgresql.conf once, where users may change them."""
    megabytes = psutil.virtual_memory().total // 2**20
    settings = {
        "listen_addresses": "",
        "search_path": "public",  # Without "$user", which would put users' own tables in termserver's schema.
        "shared_buffers": f"{min(megabytes // 8, 4096)}MB",
        "effective_cache_size": f"{megabytes // 2}MB",
        "work_mem": "32MB",
        "random_page_cost": "1.1",
        "jit": "off",
        # A phrase locks every release's partitions, and only this many locks can be taken the quick way.
        "max_locks_per_transaction": "256",
        "hnsw.iterative_scan": "strict_order",  # Or a user's own nearest-neighbour query stops at 40 rows.
        # Tables that are filled in the transaction that creates them then skip the write-ahead log.
        "wal_level": "minimal",
        "max_wal_senders": "0",
        # A failed statement may hold clinical text.
        "log_min_error_statement": "panic",
    }
    if sys.platform == "linux":
        settings["dynamic_shared_memory_type"] = "sysv"  # Containers have too small a /dev/shm for HNSW.
    return settings


def _launch(home: Home, progress: Progress) -> None:
    pg_ctl = program("pg_ctl", progress)
    # No server owns these, but PostgreSQL trusts them if their process id has been taken since.
    for stale in (home.data / "postmaster.pid", home.socket_folder / f"{SOCKET}.lock"):
        stale.unlink(missing_ok=True)
    sockets = _as_the_server_sees(home.data) if home.socket_folder == home.data else home.socket_folder
    arguments = ["start", f"--timeout={START_SECONDS}", f"--options=-k {shlex.quote(str(sockets))}"]
    # The workers of a killed server hold its shared memory until they notice.
    deadline = time.monotonic() + ORPHAN_SECONDS
    while _run(home, home.data, pg_ctl, *arguments) != 0:
        complaint = _last_complaint(home)
        if "shared memory block" not in complaint or time.monotonic() > deadline:
            raise UnavailableError(f"The embedded server did not start: {complaint}")
        time.sleep(0.2)
    progress.note(f"Started the embedded PostgreSQL in {home.folder}. It runs until `termserver db stop`.")


def _is_ready(home: Home) -> bool:
    return pq.PGconn.ping(home.url.encode()) == pq.Ping.OK


def _is_alive(home: Home) -> bool:
    """Whether a server owns the data folder, even one that has yet to listen."""
    if is_running(home):
        return True
    try:
        process = psutil.Process(int((home.data / "postmaster.pid").read_text().partition("\n")[0]))
        return home.data.samefile(process.cwd()) and process.name() == "postgres"
    except (OSError, ValueError, psutil.Error):
        return False


def _as_the_server_sees(folder: Path) -> Path:
    """Root's folders are closed to the server's user, who is started inside this one and names it so."""
    return Path("/proc/self/cwd") if is_root() else folder


def _run(home: Home, data: Path, executable: Path, *arguments: str) -> int:
    user, group = server_account()
    account: dict[str, Any] = {"user": user, "group": group, "extra_groups": []} if is_root() else {}
    with home.log.open("ab") as log:
        return subprocess.run(
            [executable, *arguments],
            cwd=data,
            env={"PATH": "/usr/bin:/bin", "LC_ALL": "C", "PGDATA": str(_as_the_server_sees(data))},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            **account,
        ).returncode


def _last_complaint(home: Home) -> str:
    lines = home.log.read_text(errors="replace").splitlines()[-20:]
    complaints = [line for line in lines if "FATAL" in line or "PANIC" in line or "error:" in line]
    return f"{(complaints or lines or ['no output'])[-1].strip()} (see {home.log})"

"""PostgreSQL's programs: conda-forge's build with pgvector, installed once into the cache."""

import os
from pathlib import Path

import platformdirs

from termserver.db.embedded.home import is_root
from termserver.errors import SetupError
from termserver.progress import Progress

MAJOR = 18
PACKAGES = [f"postgresql {MAJOR}.*", "pgvector >=0.8.1"]


def program(name: str, progress: Progress) -> Path:
    """The path of `initdb`, `pg_ctl` or `psql`, after installing them if need be."""
    if own := os.environ.get("TERMSERVER_POSTGRES_BIN"):
        if not Path(own, name).exists():
            raise SetupError(f"There is no {name} in {own}, which TERMSERVER_POSTGRES_BIN names.")
        return Path(own, name).absolute()
    # Root's own cache is closed to the unprivileged user who runs the server.
    cache = (platformdirs.site_cache_path if is_root() else platformdirs.user_cache_path)("termserver")
    prefix = cache / f"postgresql-{MAJOR}"
    if not (prefix / ".complete").exists():
        with progress.step(f"Installing PostgreSQL {MAJOR} and pgvector into {cache}"):
            _install_once(prefix)
    return prefix / "bin" / name


def _install_once(prefix: Path) -> None:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from filelock import FileLock

    umask = os.umask(0o022)
    try:
        with FileLock(prefix.with_suffix(".lock")):
            if not (prefix / ".complete").exists():
                # A thread of its own, because a notebook already runs an event loop in this one.
                with ThreadPoolExecutor(1) as thread:
                    thread.submit(asyncio.run, _install(prefix)).result()
                (prefix / ".complete").touch()
    finally:
        os.umask(umask)


async def _install(prefix: Path) -> None:
    import rattler

    downloads = prefix.parent / "downloads"
    try:
        records = await rattler.solve(
            ["conda-forge"],
            PACKAGES,
            gateway=rattler.Gateway(cache_dir=downloads),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)
    except Exception as error:  # rattler's errors share no narrower base.
        raise SetupError(
            f"Could not install PostgreSQL from conda-forge: {str(error).splitlines()[0]}\n"
            "Set TERMSERVER_URL to a server, or TERMSERVER_POSTGRES_BIN to a PostgreSQL with pgvector."
        ) from error

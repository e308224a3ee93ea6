"""Whether a database's schema is the one that this code expects."""

import hashlib
import json
from functools import cache
from pathlib import Path

from termserver.db.address import Connection
from termserver.errors import NotFoundError, SetupError
from termserver.version import VERSION

SCHEMA = "termserver"
REVISION = "0001"  # The newest migration. Revisions are numbered, so that they compare.
SQL_FOLDER = Path(__file__).parent.parent / "sql"


@cache
def sql_files() -> dict[str, str]:
    """The source of each function and view, by name."""
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(SQL_FOLDER.rglob("*.sql"))}


@cache
def stamp() -> dict[str, str]:
    """What identifies this code's schema. It is kept as the comment of the view `release`."""
    digest = hashlib.sha256("".join(sql_files().values()).encode()).hexdigest()[:16]
    return {"revision": REVISION, "version": VERSION, "sql": digest}


def installed_stamp(connection: Connection) -> dict[str, str] | None:
    """None where termserver has never been installed. Raises where a newer termserver has."""
    query = "select obj_description(to_regclass('termserver.release'), 'pg_class')"
    [(comment,)] = connection.execute(query)
    if comment is None:
        return None
    found: dict[str, str] = json.loads(comment)
    [(found["revision"],)] = connection.execute("select version_num from termserver.alembic_version")
    if found["revision"] > REVISION or _numbers(found["version"]) > _numbers(VERSION):
        raise SetupError(
            f"The database's schema (revision {found['revision']}, termserver {found['version']}) is newer "
            f"than this code (revision {REVISION}, termserver {VERSION}). Upgrade termserver."
        )
    return found


def require_current(connection: Connection) -> None:
    found = installed_stamp(connection)
    if found is None:
        raise NotFoundError("No terminology is loaded in this database. Run `termserver load` first.")
    if found != stamp():
        raise SetupError("The database's schema is older than this code. Run `termserver db upgrade`.")


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".") if part.isdigit()]

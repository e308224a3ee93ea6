"""The catalog of releases, as a writer sees and changes it."""

from dataclasses import dataclass
from datetime import date

from psycopg.rows import class_row

from termserver.db.address import Connection
from termserver.errors import InputError, NotFoundError


@dataclass(frozen=True)
class Release:
    id: int
    terminology: str
    version: str
    is_current: bool
    format: str
    fingerprint: str
    released: date | None
    edition: str | None
    active_count: int
    models: list[str]

    @property
    def label(self) -> str:
        return f"{self.terminology}@{self.version}"


def find_release(connection: Connection, name: str | None) -> Release:
    """The release that NAME or NAME@VERSION stands for."""
    [(release_id,)] = connection.execute("select termserver.release_id(%s)", [name])
    return get_release(connection, release_id)


def get_release(connection: Connection, release_id: int) -> Release:
    return _where(connection, "id = %s", release_id)[0]


def current_release(connection: Connection, terminology: str) -> Release | None:
    return next(iter(_where(connection, "terminology = %s and is_current", terminology)), None)


def listed_releases(connection: Connection, terminology: str) -> list[Release]:
    return _where(connection, "terminology = %s and is_listed", terminology)


def with_fingerprint(connection: Connection, terminology: str, fingerprint: str) -> Release | None:
    return next((r for r in listed_releases(connection, terminology) if r.fingerprint == fingerprint), None)


def make_current(connection: Connection, release: Release) -> None:
    with connection.transaction():
        # Locks the terminology's releases, so that two switches at once take turns.
        connection.execute(
            "update termserver.stored_release set is_current = false where terminology = %s and is_listed",
            [release.terminology],
        )
        switch = "update termserver.stored_release set is_current = true where id = %s"
        if not connection.execute(switch, [release.id]).rowcount:
            raise NotFoundError(f"{release.label} has just been dropped.")


def drop(connection: Connection, name: str) -> list[str]:
    """Unlist one release, or a terminology with all that belongs to it. A sweep then frees the tables."""
    labels = [release.label for release in listed_releases(connection, name)]
    if connection.execute("delete from termserver.terminology where name = %s", [name]).rowcount:
        return labels
    release = find_release(connection, name)
    siblings = listed_releases(connection, release.terminology)
    if release.is_current and len(siblings) > 1:
        others = ", ".join(sibling.label for sibling in siblings if not sibling.is_current)
        raise InputError(f"{release.label} is the current release. First `termserver use` another: {others}.")
    statement = "delete from termserver.stored_release where id = %s and is_current = %s"
    if not connection.execute(statement, [release.id, release.is_current]).rowcount:
        raise InputError(f"{release.label} has just been made current, and so was not dropped.")
    return [release.label]


def _where(connection: Connection, condition: str, *values: object) -> list[Release]:
    query = f"""
        select id, terminology, version, is_current, format, fingerprint, released, edition, active_count,
               array(select name from termserver.stored_model
                     where release_id = r.id and is_live order by name) as models
        from termserver.stored_release r
        where {condition}
        order by id
    """
    with connection.cursor(row_factory=class_row(Release)) as cursor:
        return cursor.execute(query, values).fetchall()

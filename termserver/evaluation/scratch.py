"""A private copy of a release in which some phrases do not occur."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

import psycopg
from psycopg import sql
from sqlalchemy import Table

from termserver.db.partitions import Owner
from termserver.db.tables import content
from termserver.db.tables.catalog import stored_release
from termserver.db.writer import Writer
from termserver.releases import Release, get_release

# A terminology of its own, so that the examples of the real one cannot reach training. No user can name it.
TERMINOLOGY = "(evaluation)"

_HELD_OUT = "(select unnest({phrases}::text[]))"
_IS_KEPT = {
    content.stored_term: f"normalised not in {_HELD_OUT}",
    content.stored_description: rf"""
        normalise(term) not in {_HELD_OUT}
        and not (type = 'fsn' and normalise(regexp_replace(term, '\([^()]+\)\s*$', '')) in {_HELD_OUT})
    """,
    content.stored_concept: "true",
    content.stored_node: "true",
    content.stored_relationship: "true",
}
# A concept whose display name is held out goes by another of its names, or else by its code.
_NAME = f"""
    case when normalise(name) not in {_HELD_OUT} then name
         else coalesce((select min(t.term) from stored_term t
                        where t.release_id = {{scratch}} and t.concept_id = original.id), code) end
"""


@contextmanager
def scratch_release(writer: Writer, release: Release, phrases: Collection[str]) -> Iterator[Release]:
    """`phrases` are normalised. The copy is never listed, so the next writer removes what a crash leaves."""
    try:
        scratch_id = _register(writer, release)
        with writer.progress.step(f"Copying {release.label} without {len(phrases):,} phrases"):
            for table in _IS_KEPT:
                _copy(writer, table, release.id, scratch_id, list(phrases))
        yield get_release(writer.connection, scratch_id)
    finally:
        with suppress(psycopg.Error):
            writer.connection.execute("delete from terminology where name = %s", [TERMINOLOGY])


def _register(writer: Writer, release: Release) -> int:
    own = {"id", "terminology", "is_listed", "is_current"}
    columns = ", ".join(column.name for column in stored_release.columns if column.name not in own)
    writer.connection.execute("insert into terminology values (%s) on conflict do nothing", [TERMINOLOGY])
    statement = f"""
        insert into stored_release (terminology, {columns})
        select %s, {columns} from stored_release where id = %s
        returning id
    """
    return int(writer.connection.execute(statement, [TERMINOLOGY, release.id]).fetchall()[0][0])


def _copy(writer: Writer, table: Table, source_id: int, scratch_id: int, phrases: list[str]) -> None:
    columns = [column.name for column in table.columns if column.name != "release_id"]
    values = [_NAME if table is content.stored_concept and name == "name" else name for name in columns]
    with writer.building(table, Owner(scratch_id)) as (connection, partition):
        statement = f"""
            insert into {partition} ({", ".join(columns)})
            select {", ".join(values)} from {table.name} as original
            where release_id = {{source}} and {_IS_KEPT[table]}
        """
        connection.execute(sql.SQL(statement).format(source=source_id, scratch=scratch_id, phrases=phrases))

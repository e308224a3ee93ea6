"""Builds a release beside the live ones, where no reader sees it."""

from dataclasses import asdict

import polars as pl
from psycopg.types.json import Jsonb

from termserver.content import Content
from termserver.db import literals
from termserver.db.writer import Writer
from termserver.loading import rows
from termserver.loading.numbering import Numbered, number
from termserver.loading.oddities import oddities
from termserver.loading.storing import store
from termserver.releases import Release, get_release


def build(
    writer: Writer, content: Content, *, terminology: str, version: str, format: str, fingerprint: str
) -> tuple[Release, list[str]]:
    """Store an unlisted release, which the writer's next sweep removes unless it has been published by then.

    Returns it with what is odd about it.
    """
    with writer.progress.step("Working out the hierarchy"):
        numbered = number(content)
        notes = list(oddities(numbered))
    release_id = _register(writer, numbered, terminology, version, format, fingerprint)
    store(writer, numbered, release_id)
    return get_release(writer.connection, release_id), notes


def _register(
    writer: Writer, release: Numbered, terminology: str, version: str, format: str, fingerprint: str
) -> int:
    content, is_active = release.content, release.concepts["active"].to_numpy()
    languages = content.descriptions.get_column("language", default=pl.Series([], dtype=pl.String))
    row = {
        "terminology": terminology,
        "version": _free_version(writer, terminology, version),
        "format": format,
        "fingerprint": fingerprint,
        "released": content.released,
        "edition": content.edition,
        "uri": content.uri,
        "is_a": content.is_a,
        "dialects": Jsonb([asdict(dialect) for dialect in content.dialects]),
        "languages": sorted(languages.unique().drop_nulls().cast(pl.String).str.to_lowercase()),
        "active_count": int(is_active.sum()),
        "active_ids": literals.multirange(is_active),
        "leaf_ids": literals.multirange(release.is_leaf),
        "ids_with_definition": literals.multirange(rows.has_definition(release)),
        "semantic_tags": rows.semantic_tags(release),
    }
    writer.connection.execute("insert into terminology values (%s) on conflict do nothing", [terminology])
    statement = (
        f"insert into stored_release ({', '.join(row)}) values ({', '.join(['%s'] * len(row))}) returning id"
    )
    return int(writer.connection.execute(statement, list(row.values())).fetchall()[0][0])


def _free_version(writer: Writer, terminology: str, version: str) -> str:
    query = "select version from stored_release where terminology = %s"
    taken = {found for (found,) in writer.connection.execute(query, [terminology])}
    choices = [version, *(f"{version}-{suffix}" for suffix in range(2, len(taken) + 2))]
    return next(choice for choice in choices if choice not in taken)

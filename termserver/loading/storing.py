"""Writes a release's tables, several at a time."""

import os
from collections.abc import Callable
from functools import partial

import polars as pl
from sqlalchemy import Table

from termserver.db import bulk
from termserver.db.partitions import Owner
from termserver.db.tables import content as tables
from termserver.db.writer import Writer
from termserver.loading import rows, sources
from termserver.loading.numbering import Numbered

MAX_CONNECTIONS = 4


def store(writer: Writer, release: Numbered, release_id: int) -> None:
    owner = Owner(release_id)

    def copy(table: Table, make_rows: Callable[[Numbered], pl.DataFrame]) -> None:
        writer.store(table, owner, make_rows(release))

    def keep_source() -> None:
        with writer.building(tables.stored_source, owner) as (connection, partition):
            sources.write(connection, partition, release.content.source)

    # The slowest come first, so that the connections finish together.
    jobs: list[Callable[[], None]] = [
        partial(_store_terms, writer, owner, release),
        partial(copy, tables.stored_node, rows.nodes),
        partial(copy, tables.stored_member, rows.members),
        partial(copy, tables.stored_relationship, rows.relationships),
        partial(copy, tables.stored_description, rows.descriptions),
        keep_source,
        partial(copy, tables.stored_concept, rows.concepts),
        partial(copy, tables.stored_concrete_value, rows.concrete_values),
    ]
    connections = min(os.cpu_count() or 1, MAX_CONNECTIONS)
    with writer.progress.step("Storing and indexing", len(jobs)) as advance:
        for _ in writer.run_together(jobs, connections):
            advance(1)


def _store_terms(writer: Writer, owner: Owner, release: Numbered) -> None:
    """Through a staging table, because the normaliser is SQL."""
    with writer.building(tables.stored_term, owner) as (connection, partition):
        connection.execute("""
            create temporary table new_term (id int, concept_id int, term text, type text, language text)
            on commit drop
        """)
        bulk.copy_in(connection, "new_term", rows.terms(release))
        connection.execute("set local synchronize_seqscans = off")  # Rows must stay in order.
        connection.execute(f"""
            insert into {partition} (id, concept_id, term, type, language, normalised, words)
            select *, array_to_tsvector(_words(normalised))
            from (select *, normalise(term) as normalised from new_term offset 0) as normalised_once
        """)

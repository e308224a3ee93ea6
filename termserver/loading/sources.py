"""Keeps a loader's own tables with a release, so that later files can be loaded onto it."""

import io
from collections.abc import Iterator, Mapping

import polars as pl

from termserver.db.address import Connection

PART_ROWS = 250_000  # Keeps each value far below PostgreSQL's limit of 1 GB.


def write(connection: Connection, partition: str, source: Mapping[str, pl.DataFrame]) -> None:
    # Parquet is compressed already.
    connection.execute(f"alter table {partition} alter parquet set storage external")
    statement = f"copy {partition} (name, part, parquet) from stdin (format binary)"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        copy.set_types(["text", "int4", "bytea"])
        for row in _parts(source):
            copy.write_row(row)


def read(connection: Connection, release_id: int) -> dict[str, pl.DataFrame]:
    query = "select name, parquet from stored_source where release_id = %s order by name, part"
    parts: dict[str, list[pl.DataFrame]] = {}
    with connection.cursor(binary=True) as cursor:
        for name, parquet in cursor.stream(query, [release_id]):
            parts.setdefault(name, []).append(pl.read_parquet(parquet))
    return {name: pl.concat(frames) for name, frames in parts.items()}


def _parts(source: Mapping[str, pl.DataFrame]) -> Iterator[tuple[str, int, memoryview]]:
    for name, frame in source.items():
        for part, start in enumerate(range(0, max(len(frame), 1), PART_ROWS)):
            buffer = io.BytesIO()
            frame.slice(start, PART_ROWS).write_parquet(buffer, compression="lz4", statistics=False)
            yield name, part, buffer.getbuffer()

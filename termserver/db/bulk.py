"""Moves data frames in and out of PostgreSQL with COPY."""

import io
import struct
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import polars as pl
from psycopg import sql

from termserver.db.address import Connection

BLOCK_ROWS = 50_000


def copy_in(connection: Connection, table: str, rows: pl.DataFrame) -> None:
    """Fill a table that this transaction created. Lists become arrays, and float arrays `halfvec`s."""
    has_vectors = any(dtype in (pl.Array, pl.Binary) for dtype in rows.dtypes)
    statement = sql.SQL("copy {} ({}) from stdin (freeze, format {})").format(
        sql.Identifier(table),
        sql.SQL(", ").join(map(sql.Identifier, rows.columns)),
        sql.SQL("binary" if has_vectors else "csv"),
    )
    with connection.cursor() as cursor:
        if has_vectors:
            types = _column_types(connection, table, rows)
            with cursor.copy(statement) as copy:
                copy.set_types(types)
                for row in _binary_rows(rows):
                    copy.write_row(row)
        else:
            with cursor.copy(statement) as copy:
                for block in rows.iter_slices(BLOCK_ROWS):
                    copy.write(_as_csv(block))


def copy_out(connection: Connection, query: sql.Composable, schema: Mapping[str, Any]) -> pl.DataFrame:
    """The result of a query whose columns are scalars."""
    buffer = io.BytesIO()
    statement = sql.SQL("copy ({}) to stdout (format csv)").format(query)
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        buffer.writelines(copy)
    return pl.read_csv(buffer.getvalue(), has_header=False, schema=schema, raise_if_empty=False)


def _as_csv(block: pl.DataFrame) -> memoryview:
    arrays = [
        _array_literal(name, dtype) for name, dtype in block.schema.items() if isinstance(dtype, pl.List)
    ]
    buffer = io.BytesIO()
    block.with_columns(arrays).write_csv(buffer, include_header=False)
    return buffer.getbuffer()


def _array_literal(name: str, dtype: pl.List) -> pl.Expr:
    items = pl.col(name).cast(pl.List(pl.String))
    if not dtype.inner.is_numeric():
        items = items.list.eval('"' + pl.element().str.replace_all(r'["\\]', r"\$0") + '"')
    return ("{" + items.list.join(",") + "}").alias(name)


def _column_types(connection: Connection, table: str, rows: pl.DataFrame) -> list[int | str]:
    query = "select attname, atttypid::int from pg_attribute where attrelid = %s::regclass"
    declared: dict[str, int] = dict(connection.execute(query, [table]).fetchall())
    # Vectors are encoded here, a block at a time, and pass through psycopg as plain bytes.
    return ["bytea" if isinstance(dtype, pl.Array) else declared[name] for name, dtype in rows.schema.items()]


def _binary_rows(rows: pl.DataFrame) -> Iterator[tuple[Any, ...]]:
    for block in rows.iter_slices(BLOCK_ROWS):
        columns = [_halfvecs(column) if column.dtype == pl.Array else column.to_list() for column in block]
        yield from zip(*columns, strict=True)


def _halfvecs(column: pl.Series) -> list[bytes]:
    """pgvector's wire format: the dimension, two unused bytes, and big-endian halves."""
    matrix = column.to_numpy().astype(np.float16, copy=False).astype(">f2")
    header = struct.pack(">HH", matrix.shape[1], 0)
    return [header + row.tobytes() for row in matrix]

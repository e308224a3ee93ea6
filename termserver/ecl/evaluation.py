"""Runs compiled expressions."""

import re
from collections.abc import Iterator
from typing import Any

from psycopg import sql
from psycopg.rows import args_row, scalar_row, tuple_row

from termserver.db.address import Connection
from termserver.db.failures import translated
from termserver.db.pool import Pool
from termserver.ecl.compiler import compile
from termserver.ecl.query import Query
from termserver.errors import UnavailableError
from termserver.results import ConceptRow

PAGE_CONCEPTS = 5_000


def evaluate(source: Pool | Connection, release_id: int, expression: str | Query) -> str:
    """The concepts' ids, as the text of an int4multirange."""
    query = expression if isinstance(expression, Query) else compile(expression)
    statement, values = f"select {query.sql}::text", {**query.parameters, "release_id": release_id}
    if isinstance(source, Pool):
        return str(source.rows(scalar_row, statement, values)[0])
    with translated(), source.cursor(row_factory=scalar_row) as cursor:
        return str(cursor.execute(statement, values).fetchone())


def concepts(pool: Pool, terminology: str | None, expression: str) -> Iterator[ConceptRow]:
    """Evaluates at once, and reads the rows a page at a time, holding no connection in between."""
    release_id, ids = _select(pool, terminology, expression, "release, {}::text")
    return _paged(pool, release_id, ids)


def codes(pool: Pool, terminology: str | None, expression: str) -> list[str]:
    # One JSON value is parsed many times faster than as many rows.
    return list(_select(pool, terminology, expression, "to_json(termserver._ecl_codes(release, {}))")[0])


def standalone_sql(terminology: str | None, expression: str) -> str:
    """A query for psql, with the parameters written out."""
    query = compile(expression)
    statement = (
        "select concept.*\nfrom termserver.release_id(%(terminology)s) as release,\n"
        f"  termserver._ecl_concepts(release, {query.for_release('release')}) as concept;"
    )
    values = {**query.parameters, "terminology": terminology}
    return statement % {name: f"({sql.quote(value).strip()})" for name, value in values.items()}


def _select(pool: Pool, terminology: str | None, expression: str, columns: str) -> tuple[Any, ...]:
    query = compile(expression)
    selected = columns.format(query.for_release("release"))
    statement = f"select {selected} from termserver.release_id(%(terminology)s) as release"
    return pool.rows(tuple_row, statement, {**query.parameters, "terminology": terminology})[0]


def _paged(pool: Pool, release_id: int, ids: str) -> Iterator[ConceptRow]:
    for page, size in _pages(ids):
        query = "select * from termserver._ecl_concepts(%s, %s::int4multirange)"
        rows = pool.rows(args_row(ConceptRow), query, [release_id, page])
        if len(rows) != size:
            raise UnavailableError("The release was dropped while its concepts were being read. Try again.")
        yield from rows


def _pages(ids: str) -> Iterator[tuple[str, int]]:
    """A multirange cut into smaller ones, each with its size."""
    runs, size = [], 0
    for run in re.finditer(r"(\d+),(\d+)", ids):
        start, end = int(run[1]), int(run[2])
        while start < end:
            stop = min(end, start + PAGE_CONCEPTS - size)
            runs.append(f"[{start},{stop})")
            start, size = stop, size + stop - start
            if size == PAGE_CONCEPTS:
                yield f"{{{','.join(runs)}}}", size
                runs, size = [], 0
    if runs:
        yield f"{{{','.join(runs)}}}", size

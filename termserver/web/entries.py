"""Concepts as the server lists them."""

from dataclasses import dataclass
from datetime import date
from typing import TypedDict

from psycopg.rows import args_row

from termserver.db.pool import Pool


class Description(TypedDict):
    term: str
    type: str
    language: str | None
    active: bool


@dataclass(frozen=True, slots=True)
class Entry:
    code: str
    name: str
    semantic_tag: str | None
    hierarchy: str | None
    active: bool
    primitive: bool | None
    module: str | None
    effective_time: date | None
    descriptions: list[Description]  # Empty unless asked for.

    @property
    def names(self) -> list[Description]:
        """Not definitions, nor OBO's broad, narrow and related synonyms, which mean something else."""
        return [each for each in self.descriptions if each["type"] in ("fsn", "synonym")]


def entries(
    pool: Pool, release: int, ids: list[int], language: str | None, *, described: bool = False
) -> list[Entry]:
    query = "select * from termserver._entries(%s, %s::integer[], %s, %s)"
    return pool.rows(args_row(Entry), query, [release, ids, language, described], prepare=True)


def entry(pool: Pool, release: int, code: str, language: str | None, *, described: bool) -> Entry | None:
    """None where the code is unknown."""
    query = "select * from termserver._entries(%s, termserver._listed_ids(%s, array[%s], null), %s, %s)"
    found = pool.rows(args_row(Entry), query, [release, release, code, language, described], prepare=True)
    return next(iter(found), None)

"""Sets of concepts as SQL expressions, which combine without being fetched."""

from dataclasses import dataclass
from typing import Literal, Self

from psycopg.rows import scalar_row, tuple_row

from termserver import ecl
from termserver.db.pool import Pool


@dataclass(frozen=True)
class ConceptSet:
    """An expression that gives an int4multirange of concept ids, and the values of its placeholders."""

    sql: str
    values: tuple[object, ...] = ()

    @classmethod
    def call(cls, function: str, *values: object) -> Self:
        return cls(f"termserver.{function}({', '.join(['%s'] * len(values))})", values)

    @classmethod
    def of_ecl(cls, pool: Pool, release: int, expression: str) -> Self:
        return cls("%s::int4multirange", (ecl.evaluate(pool, release, expression),))

    @classmethod
    def everything(cls, release: int) -> Self:
        return cls.call("_all_concepts", release, True)

    @classmethod
    def active(cls, release: int) -> Self:
        return cls.call("_all_concepts", release, False)

    @classmethod
    def refsets(cls, release: int) -> Self:
        ids = "termserver._listed_ids(%s, termserver._refsets(%s, null), null)"
        return cls(f"termserver._set({ids})", (release, release))

    def relatives(
        self, release: int, kind: Literal["descendants", "children", "ancestors", "parents"]
    ) -> Self:
        return type(self)(f"termserver._relatives(%s, {self.sql}, %s)", (release, *self.values, kind))

    def __or__(self, other: Self) -> Self:
        return self._combined("+", other)

    def __and__(self, other: Self) -> Self:
        return self._combined("*", other)

    def __sub__(self, other: Self) -> Self:
        return self._combined("-", other)

    def _combined(self, operator: str, other: Self) -> Self:
        return type(self)(f"({self.sql} {operator} {other.sql})", self.values + other.values)

    def page(self, pool: Pool, offset: int, count: int) -> tuple[int, list[int]]:
        """How many members it has, and the ids of some, depth first down the hierarchy."""
        query = f"select * from termserver._page({self.sql}, %s, %s)"
        total, ids = pool.rows(tuple_row, query, [*self.values, offset, count])[0]
        return total, ids

    def among(self, pool: Pool, release: int, codes: list[str]) -> list[int]:
        """The ids of those codes that are members, in their order."""
        query = f"select termserver._listed_ids(%s, %s, {self.sql})"
        ids: list[int] = pool.rows(scalar_row, query, [release, codes, *self.values])[0]
        return ids

    def search(self, pool: Pool, release: int, text: str, k: int) -> list[str]:
        """The codes of the members that type-ahead finds, best first."""
        query = f"select concept_code from termserver._search(%s, %s, %s, {self.sql})"
        return pool.rows(scalar_row, query, [release, text, k, *self.values])

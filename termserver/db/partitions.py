"""Adds the partitions of releases and models, without making a reader wait."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from psycopg import sql
from sqlalchemy import Table

from termserver.db.address import Connection


@dataclass(frozen=True)
class Owner:
    release_id: int
    model_id: int | None = None

    @property
    def keys(self) -> dict[str, int]:
        return {"release_id": self.release_id} | ({"model_id": self.model_id} if self.model_id else {})

    def partition_of(self, table: Table) -> str:
        return f"{table.name}_m{self.model_id}" if self.model_id else f"{table.name}_r{self.release_id}"


@contextmanager
def building(connection: Connection, table: Table, owner: Owner) -> Iterator[str]:
    """Yield the name of an empty table to fill, then index and attach it, all in one transaction.

    Attaching takes no lock that a reader waits for, unlike `create table ... partition of`.
    """
    name = owner.partition_of(table)
    *leading, last = owner.keys.values()
    names = {"parent": sql.Identifier(table.name), "partition": sql.Identifier(name)}

    def run(statement: str, **values: object) -> None:
        connection.execute(sql.SQL(statement).format(**names, **values))

    with connection.transaction():
        run("create table {partition} (like {parent} including storage)")
        for key, value in owner.keys.items():
            run(
                "alter table {partition} alter {key} set default {value}",
                key=sql.Identifier(key),
                value=value,
            )
        yield name
        low, high = (sql.SQL(", ").join(map(sql.Literal, [*leading, bound])) for bound in (last, last + 1))
        run(
            "alter table {parent} attach partition {partition} for values from ({low}) to ({high})",
            low=low,
            high=high,
        )
        run("analyze {partition}")
    # Autovacuum never analyses a parent, whose statistics plan the joins in users' own queries.
    run("analyze only {parent}" if connection.info.server_version >= 180_000 else "analyze {parent}")

"""Which concepts a search may return."""

from dataclasses import dataclass
from typing import Any

from psycopg.rows import scalar_row

from termserver.db.pool import Pool


@dataclass(frozen=True)
class Restriction:
    """Its parts intersect."""

    within: list[str] | None = None  # These codes and their descendants.
    leaves: bool = False
    scope: str | None = None
    ecl: str | None = None

    def resolve(self, pool: Pool, release: int | str | None) -> str | None:
        """The allowed ids as a multirange, or None where all are."""
        ids: str | None = pool.rows(scalar_row, f"select {ALLOWED}::text", self.parameters(pool, release))[0]
        return ids

    def parameters(self, pool: Pool, release: int | str | None) -> dict[str, Any]:
        """The values for `RELEASE` and `ALLOWED`. `release` is an id, a name, or None for the default."""
        ecl_ids = None
        if self.ecl is not None:
            from termserver import ecl

            if not isinstance(release, int):  # Ids mean something in one release only, so keep to that one.
                release = int(pool.call(scalar_row, "release_id", release)[0])
            ecl_ids = ecl.evaluate(pool, release, self.ecl)
        return {
            "release_id": release if isinstance(release, int) else None,
            "terminology": None if isinstance(release, int) else release,
            "within": self.within,
            "leaves": self.leaves,
            "scope": self.scope,
            "ecl_ids": ecl_ids,
        }


RELEASE = "coalesce(%(release_id)s::integer, termserver.release_id(%(terminology)s))"
ALLOWED = f"termserver._restriction({RELEASE}, %(within)s, %(leaves)s, %(scope)s, %(ecl_ids)s)"

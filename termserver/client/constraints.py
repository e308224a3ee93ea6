"""Sets of concepts, named in ECL."""

from collections.abc import Iterator

from termserver.client.session import Session
from termserver.results import ConceptRow


class Constraints(Session):
    def ecl(self, expression: str) -> Iterator[ConceptRow]:
        """Every concept that an expression selects, streamed from one release, in the hierarchy's order."""
        from termserver import ecl

        return ecl.concepts(self.pool, self.terminology, expression)

    def ecl_codes(self, expression: str) -> list[str]:
        """The codes alone, in the same order. Quicker than `ecl`."""
        from termserver import ecl

        return ecl.codes(self.pool, self.terminology, expression)

    def ecl_sql(self, expression: str) -> str:
        """A query that gives the rows of `ecl` in psql. It needs no database to write."""
        from termserver import ecl

        return ecl.standalone_sql(self.terminology, expression)

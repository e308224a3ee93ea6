"""The SQL that an expression becomes: named steps, each a set of concepts, and their parameters."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from termserver.ecl.errors import EclLimitError
from termserver.ecl.syntax import Anything, Constraint

MAX_PARTS = 2_000  # Steps and parameters. A list of concepts joined by OR is one of each.
RELEASE = "%(release_id)s"


@dataclass(frozen=True)
class Query:
    sql: str  # A subquery that gives one int4multirange. The caller adds the parameter `release_id`.
    parameters: dict[str, Any]
    codes: list[str]  # The concepts that the expression names.

    def for_release(self, release: str) -> str:
        """`sql`, with the release's id given by this SQL instead."""
        return self.sql.replace(RELEASE, release)


class Builder(ABC):
    """Collects a query. Its methods take and return SQL; users' text enters only through `bind`."""

    def __init__(self) -> None:
        self._steps: dict[str, str] = {}
        self._lookups: list[str] = []
        self._parameters: dict[str, Any] = {}
        self.named_codes: list[str] = []

    @abstractmethod
    def concepts(
        self, constraint: Constraint, among: str | None = None, *, inactive_too: bool = False
    ) -> str:
        """The set that a constraint stands for.

        Only its part within `among` is wanted, which can save work; outside it the set may be wrong.
        `inactive_too` widens `*`.
        """

    def codes(self, constraint: Constraint) -> str:
        """The same as an array of codes, for attribute types, modules and refsets. Null stands for `*`."""
        if isinstance(constraint, Anything):
            return "null::text[]"
        return self.step(call("_ecl_codes", self.concepts(constraint, inactive_too=True))) + "::text[]"

    def bind(self, value: object, sql_type: str) -> str:
        self._make_room()
        name = f"ecl_{len(self._parameters)}"
        self._parameters[name] = value
        return f"%({name})s::{sql_type}"

    def step(self, value: str) -> str:
        """Work a value out once, however often the SQL that is returned is used."""
        self._make_room()
        name = self._steps.setdefault(value, f"step_{len(self._steps) + 1}")
        return f"(select value from {name})"

    def lookup(self, value: str) -> str:
        """A step that fails on an unknown name, and so is run even where no row comes to need it."""
        step = self.step(value)
        self._lookups.append(f"exists {step}")
        return step

    def query(self, result: str) -> Query:
        steps = ",\n".join(
            f"    {name} (value) as materialized (select {value})" for value, name in self._steps.items()
        )
        checks = "\n  where " + "\n    and ".join(self._lookups) if self._lookups else ""
        return Query(f"(with\n{steps}\n  select {result}{checks})", self._parameters, self.named_codes)

    def _make_room(self) -> None:
        if len(self._steps) + len(self._parameters) >= MAX_PARTS:
            raise EclLimitError(f"The ECL expression has over {MAX_PARTS:,} parts, which is the limit.")


def call(function: str, *arguments: str) -> str:
    """A call of one of the functions whose first argument is the release."""
    return f"termserver.{function}({', '.join([RELEASE, *arguments])})"

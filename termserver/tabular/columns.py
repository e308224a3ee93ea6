"""Maps a column of phrases: each distinct one once, with the answers spread back over the rows.

No polars here: a process that has run it hangs in its forks, and users of pandas fork freely.
"""

import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from termserver.mapping import Mapper, as_text
from termserver.progress import Progress
from termserver.results import Match
from termserver.row_scope import ANYWHERE, RowScope, read_scopes

MATCH_COLUMNS: dict[str, type] = {
    "rank": int,
    "concept_code": str,
    "concept_name": str,
    "hierarchy": str,
    "matched_term": str,
    "score": float,
    "confidence": float,
    "decision": str,
    "flags": list,
    "release": str,
}
CLASH_PREFIX = "match_"

Cells = Iterable[str | None]
Places = NDArray[np.intp]
Question = tuple[str | None, RowScope]
Value = TypeVar("Value", bound=Hashable)


@dataclass(frozen=True)
class Questions:
    """The distinct pairs of a phrase and a scope in some rows, with those of one scope together."""

    distinct: list[Question]
    of_row: Places  # Each row's place in `distinct`.

    @classmethod
    def of(cls, mapper: Mapper, phrases: Cells, scopes: Cells | None, where: Callable[[int], str]) -> Self:
        """`where` names a row for a message. The mapper's release must be an id."""
        assert isinstance(mapper.release, int)
        if scopes is None:
            texts, of_row = distinct_values(phrases)
            return cls([(text, ANYWHERE) for text in texts], of_row)
        given, scope_of_row = distinct_values(scopes)
        cells = [as_text(cell) or "" for cell in given]
        first_rows = np.unique(scope_of_row, return_index=True)[1].tolist()
        meanings = read_scopes(mapper.pool, mapper.release, dict(zip(cells, first_rows, strict=True)), where)
        pairs, of_row = distinct_values(zip(scope_of_row.tolist(), phrases, strict=True))
        order = np.argsort([scope for scope, _ in pairs], kind="stable")
        in_order = (pairs[place] for place in order)
        return cls([(text, meanings[cells[scope]]) for scope, text in in_order], np.argsort(order)[of_row])


@dataclass(frozen=True)
class Answers:
    """The matches of a frame's rows, in their order. With k above 1, rows repeat."""

    types: Mapping[str, type]
    columns: dict[str, list[Any]]  # Of the distinct matches.
    rows: Places  # For each row of the result, the user's row,
    places: Places  # and its match in `columns`.

    @classmethod
    def spread(cls, answers: Iterable[Sequence[Any]], of_row: Places, types: Mapping[str, type]) -> Self:
        """Give each row the answer at its place in `answers`: objects with the attributes in `types`."""
        columns: dict[str, list[Any]] = {name: [] for name in types}
        bounds = [0]
        for answer in answers:
            bounds.append(bounds[-1] + len(answer))
            for name, column in columns.items():
                values = (getattr(match, name) for match in answer)
                column.extend(sys.intern(value) if type(value) is str else value for value in values)
        sizes = np.diff(bounds)[of_row]
        rows = np.repeat(np.arange(len(of_row)), sizes)
        steps_into_answer = np.arange(len(rows)) - (np.cumsum(sizes) - sizes)[rows]
        return cls(types, columns, rows, np.array(bounds)[of_row][rows] + steps_into_answer)

    def count(self) -> Counter[str]:
        """How many rows have each decision."""
        uses = np.bincount(self.places, minlength=len(self.columns["rank"])).tolist()
        counts: Counter[str] = Counter()
        for rank, decision, rows in zip(self.columns["rank"], self.columns["decision"], uses, strict=True):
            if rank == 1:
                counts[decision] += rows
        return counts

    def names_beside(self, taken: Iterable[object]) -> dict[str, str]:
        """A name for each match column that is none of the user's, in any letter case."""
        used = {str(name).casefold() for name in taken}
        names = {}
        for name in self.columns:
            free = name
            while free in used:
                free = CLASH_PREFIX + free
            names[name] = free
        return names


def map_column(mapper: Mapper, questions: Questions, progress: Progress) -> Answers:
    return Answers.spread(ask(mapper, questions.distinct, progress), questions.of_row, MATCH_COLUMNS)


def ask(mapper: Mapper, questions: Sequence[Question], progress: Progress) -> Iterator[list[Match]]:
    if not questions:
        mapper.map_batch([])  # An unknown model or scope is an error for an empty file too.
    with progress.step(f"Mapping {len(questions):,} distinct phrases", len(questions)) as advance:
        for matches in mapper.map_scoped(questions):
            advance(1)
            yield matches


def distinct_values(values: Iterable[Value]) -> tuple[list[Value], Places]:
    """The distinct values in the order that they first come, and each value's place among them."""
    places: dict[Value, int] = {}
    of_value = np.fromiter((places.setdefault(value, len(places)) for value in values), np.intp)
    return list(places), of_value

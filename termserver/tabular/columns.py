"""Maps a column of phrases: each distinct one once, with the answers spread back over the rows."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import polars as pl

from termserver.mapping import Mapper
from termserver.progress import Progress
from termserver.results import Match
from termserver.row_scope import ANYWHERE, RowScope, read_scopes

MATCH_SCHEMA: dict[str, Any] = {
    "rank": pl.Int64,
    "concept_code": pl.String,
    "concept_name": pl.String,
    "hierarchy": pl.String,
    "matched_term": pl.String,
    "score": pl.Float64,
    "confidence": pl.Float64,
    "decision": pl.String,
    "flags": pl.List(pl.String),
    "release": pl.String,
}
CLASH_PREFIX = "match_"
BLOCK_PHRASES = 2_000

Question = tuple[str | None, RowScope]


@dataclass(frozen=True)
class Questions:
    """The distinct pairs of a phrase and a scope in some rows, with those of one scope together."""

    distinct: list[Question]
    of_row: pl.Series  # Each row's place in `distinct`.

    @classmethod
    def of(
        cls, mapper: Mapper, phrases: pl.Series, scopes: pl.Series | None, where: Callable[[int], str]
    ) -> Self:
        """`where` names a row for a message. The mapper's release must be an id."""
        assert isinstance(mapper.release, int)
        cell = pl.lit("") if scopes is None else scopes.fill_null("").str.replace_all("\0", " ", literal=True)
        rows = phrases.to_frame("phrase").with_columns(cell=cell)
        distinct, of_row = distinct_rows(rows)
        first_rows = dict(distinct.unique("cell", keep="first", maintain_order=True)["cell", "row"].rows())
        meanings = read_scopes(mapper.pool, mapper.release, first_rows, where) if scopes is not None else {}
        distinct = distinct.with_row_index("seen").sort("cell", "seen")
        asked = [(phrase, meanings.get(cell, ANYWHERE)) for phrase, cell in distinct["phrase", "cell"].rows()]
        return cls(asked, distinct["seen"].arg_sort().gather(of_row))


@dataclass(frozen=True)
class Answers:
    """Match columns for the rows of a frame, in their order."""

    rows: pl.Series  # The row that each match belongs to. With k above 1, rows repeat.
    matches: pl.DataFrame

    @classmethod
    def spread(cls, answers: Iterable[Sequence[Any]], of_row: pl.Series, schema: Mapping[str, Any]) -> Self:
        """Give each row the answer at its place in `answers`: objects with the attributes in `schema`."""
        blocks = [pl.DataFrame(schema=schema)]
        sizes: list[int] = []
        remaining = iter(answers)
        while block := list(itertools.islice(remaining, BLOCK_PHRASES)):
            sizes += map(len, block)
            columns = {
                name: [getattr(match, name) for answer in block for match in answer] for name in schema
            }
            blocks.append(pl.DataFrame(columns, schema))
        size = pl.Series(sizes, dtype=pl.Int64)
        ends = size.cum_sum()
        places = pl.select(place=pl.int_ranges((ends - size).gather(of_row), ends.gather(of_row)))
        pairs = places.with_row_index("row").explode("place")
        return cls(pairs["row"], pl.concat(blocks, rechunk=True)[pairs["place"]])

    def beside(self, frame: pl.DataFrame) -> pl.DataFrame:
        own = frame if len(self.rows) == frame.height else frame[self.rows]
        return own.hstack(self.matches.rename(free_names(self.matches.columns, frame.columns)))

    def count(self) -> Counter[str]:
        """How many rows have each decision."""
        best = self.matches["decision"].filter(self.matches["rank"] == 1)
        return Counter(dict(best.value_counts().rows()))


def map_column(mapper: Mapper, questions: Questions, progress: Progress) -> Answers:
    return Answers.spread(ask(mapper, questions.distinct, progress), questions.of_row, MATCH_SCHEMA)


def ask(mapper: Mapper, questions: Sequence[Question], progress: Progress) -> Iterator[list[Match]]:
    if not questions:
        mapper.map_batch([])  # An unknown model or scope is an error for an empty file too.
    with progress.step(f"Mapping {len(questions):,} distinct phrases", len(questions)) as advance:
        for matches in mapper.map_scoped(questions):
            advance(1)
            yield matches


def distinct_rows(rows: pl.DataFrame) -> tuple[pl.DataFrame, pl.Series]:
    """The distinct rows, each with the first `row` that has it, and each row's place in them."""
    numbered = rows.with_row_index("row")
    first = numbered.select(pl.col("row").min().over(rows.columns)).to_series()
    distinct = numbered.filter(first == numbered["row"])
    return distinct, distinct["row"].search_sorted(first)


def free_names(wanted: Sequence[str], taken: Iterable[object]) -> dict[str, str]:
    """A name for each new column that is none of the user's, in any letter case."""
    used = {str(name).casefold() for name in taken}
    names = {}
    for name in wanted:
        free = name
        while free in used:
            free = CLASH_PREFIX + free
        names[name] = free
    return names

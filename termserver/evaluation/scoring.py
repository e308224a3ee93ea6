"""Maps cases as any caller would, and records how each went."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from psycopg.rows import scalar_row, tuple_row

from termserver.db.pool import Pool
from termserver.errors import InputError
from termserver.evaluation.distances import distances, read_graph
from termserver.evaluation.report import RANKS, Case, Outcome, Report
from termserver.mapping import Mapper, as_text
from termserver.restriction import Restriction

CODES_SHOWN = 5


@dataclass(frozen=True)
class Search:
    """How the cases are mapped, and how much is measured."""

    k: int = RANKS[-1]
    metric: str = "cosine"
    exact_names: bool = True  # False: Text2Node's network alone, as in the paper.
    reduced: bool = False  # Search only the concepts that are right for some case.
    distances: bool = True

    def check(self, pool: Pool, model: str) -> None:
        """Refuse now what mapping would refuse only after a long training."""
        if model == "node2vec":
            raise InputError("node2vec has vectors of concepts, not of phrases. Use --protocol links.")
        Mapper(pool, None, self.k, model, metric=self.metric, exact_names=self.exact_names)
        pool.call(scalar_row, "_checked_k", self.k)


@dataclass(frozen=True)
class _Resolved(Restriction):
    """Ids are the same in a release and in its private copy, which has no scopes or refsets of its own."""

    ids: str | None = None

    def parameters(self, pool: Pool, release: int | str | None) -> dict[str, Any]:
        return super().parameters(pool, release) | {"ecl_ids": self.ids}


def score(
    pool: Pool, release_id: int, model: str | None, cases: Sequence[Case], allowed: str | None, search: Search
) -> Report:
    """`allowed` is the set of concepts that may be returned, as a multirange; None allows all."""
    right_ids = _known_codes(pool, release_id, cases)
    if search.reduced:
        query = "select termserver._intersection(termserver._set(%s), %s::int4multirange)::text"
        allowed = pool.rows(scalar_row, query, [list(right_ids.values()), allowed])[0]
    phrases = [as_text(case.phrase) for case in cases]
    mapper = Mapper(
        pool, release_id, search.k, model, _Resolved(ids=allowed), search.metric, search.exact_names
    )
    outcomes = []
    with pool.progress.step(f"Mapping {len(cases):,} phrases", len(cases)) as advance:
        exact = _are_names(pool, release_id, phrases, allowed)
        for case, matches, is_exact in zip(cases, mapper.map_stream(phrases), exact, strict=True):
            outcomes.append(Outcome(case.phrase, case.codes, matches, is_exact))
            advance(1)
    if search.distances:
        outcomes = _with_distances(pool, release_id, outcomes, right_ids)
    return Report(outcomes, search.k)


def _known_codes(pool: Pool, release_id: int, cases: Sequence[Case]) -> dict[str, int]:
    """The ids of the cases' codes. Tells the user of those that no model could return."""
    codes = dict.fromkeys(code for case in cases for code in case.codes)
    ids = _active_ids(pool, release_id, codes)
    if unknown := [code for code in codes if code not in ids]:
        shown = ", ".join(unknown[:CODES_SHOWN]) + (", ..." if len(unknown) > CODES_SHOWN else "")
        if not ids:
            raise InputError(f"None of the codes is an active concept of this terminology: {shown}")
        pool.progress.note(f"No model can return {len(unknown):,} unknown or retired codes: {shown}")
    return ids


def _active_ids(pool: Pool, release_id: int, codes: Collection[str]) -> dict[str, int]:
    query = """
        select code, id from termserver.stored_concept
        where release_id = %s and active and code in (select unnest(%s::text[]))
    """
    return dict(pool.rows(tuple_row, query, [release_id, list(codes)]))


def _are_names(pool: Pool, release_id: int, phrases: list[str | None], allowed: str | None) -> list[bool]:
    query = """
        select exists (select from termserver._exact_terms(%s, phrase, %s::int4multirange))
        from unnest(%s::text[]) as phrase
    """
    return pool.rows(scalar_row, query, [release_id, allowed, phrases])


def _with_distances(
    pool: Pool, release_id: int, outcomes: list[Outcome], right_ids: dict[str, int]
) -> list[Outcome]:
    answers = [[m.concept_code for m in outcome.matches if m.concept_code] for outcome in outcomes]
    ids = _active_ids(pool, release_id, {code for codes in answers for code in codes})
    measured = []
    with pool.progress.step("Measuring graph distances", len(outcomes)) as advance:
        graph = read_graph(pool, release_id)
        for outcome, codes in zip(outcomes, answers, strict=True):
            sources = [right_ids[code] for code in outcome.codes if code in right_ids]
            measured.append(replace(outcome, distances=distances(graph, sources, [ids[c] for c in codes])))
            advance(1)
    return measured

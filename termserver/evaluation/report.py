"""The measures of an evaluation."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from termserver.results import Match

RANKS = (1, 5, 10, 20, 50)
BETA = 0.7  # Snomed2Vec's weight of recall against precision.
CONFIDENCE_EDGES = (0.0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 1.0)


class Case(NamedTuple):
    phrase: str
    codes: tuple[str, ...]  # Any one is right. Empty: no concept is.


@dataclass(frozen=True)
class Outcome:
    """What a model answered to one case."""

    phrase: str
    codes: tuple[str, ...]
    matches: Sequence[Match]
    is_exact: bool  # The phrase is the name of a concept that the search allowed, right or wrong.
    distances: Sequence[int | None] = ()  # From each match to the nearest right concept.

    @property
    def best(self) -> Match:
        return self.matches[0]

    @property
    def rank(self) -> int | None:
        """The place of the first right concept."""
        return next((match.rank for match in self.matches if match.concept_code in self.codes), None)

    @property
    def is_answered(self) -> bool:
        return self.best.concept_code is not None

    @property
    def is_miss(self) -> bool:
        return self.rank != 1 if self.codes else self.is_answered


class Figure(NamedTuple):
    measure: str
    phrases: str
    k: int
    value: float | None  # None where there was nothing to measure it on.
    n: int  # How many phrases, or for a distance how many results, it was measured on.


class Miss(NamedTuple):
    phrase: str
    code: str
    rank_of_code: int | None
    concept_code: str | None
    concept_name: str | None
    matched_term: str | None
    score: float | None
    confidence: float | None
    decision: str
    flags: str


@dataclass(frozen=True)
class Report:
    """`exact` chooses the phrases that are, or are not, a concept's name. None takes them all."""

    outcomes: Sequence[Outcome]
    k: int = RANKS[-1]

    def accuracy(self, k: int = 1, exact: bool | None = None) -> Figure:
        """Of the phrases that have a right concept, the share with one among the first k results."""
        hits = (o.rank is not None and o.rank <= k for o in self._chosen(exact) if o.codes)
        return _mean("accuracy", _label(exact), hits, k)

    def graph_distance(self, k: int = 1) -> Figure:
        """The mean over all of the first k results, less those that no path joins to a right concept."""
        steps = (steps for o in self.outcomes for steps in o.distances[:k] if steps is not None)
        return _mean("graph_distance", "all", steps, k)

    def precision(self) -> Figure:
        return _mean("precision", "all", (o.rank == 1 for o in self.outcomes if o.is_answered))

    def recall(self) -> Figure:
        return self.accuracy()._replace(measure="recall")

    def f_measure(self) -> Figure:
        precision, recall = self.precision().value or 0, self.recall().value or 0
        value = (1 + BETA**2) * precision * recall / (BETA**2 * precision + recall) if recall else 0.0
        return Figure(f"f_{BETA}", "all", 1, value, len(self.outcomes))

    def auto_precision(self, exact: bool | None = None) -> Figure:
        hits = (o.rank == 1 for o in self._chosen(exact) if o.best.decision == "auto")
        return _mean("auto_precision", _label(exact), hits)

    def auto_coverage(self, exact: bool | None = None) -> Figure:
        return _mean("auto_coverage", _label(exact), (o.best.decision == "auto" for o in self._chosen(exact)))

    def calibration(self) -> Iterator[Figure]:
        """For each band of confidence: what the model claimed on average, then how often it was right."""
        claims = [(o.best.confidence, o.rank == 1) for o in self.outcomes if o.best.confidence is not None]
        for low, high in pairwise(CONFIDENCE_EDGES):
            if band := [(claim, hit) for claim, hit in claims if low <= claim < high or claim == high == 1]:
                label = f"confidence {low:.2f}-{high:.2f}"
                yield _mean("mean_confidence", label, (claim for claim, _ in band))
                yield _mean("share_right", label, (hit for _, hit in band))

    def figures(self) -> list[Figure]:
        """Every measure that had something to be measured on."""
        ranks = sorted({*(k for k in RANKS if k < self.k), self.k})
        without_code = [o for o in self.outcomes if not o.codes]
        figures = [
            *map(self.accuracy, ranks),
            *map(self.graph_distance, ranks),
            self.precision(),
            self.recall(),
            self.f_measure(),
            *(self.accuracy(1, exact) for exact in (True, False)),
            *(f(exact) for exact in (None, True, False) for f in (self.auto_precision, self.auto_coverage)),
            _mean("no_match", "without a code", (not o.is_answered for o in without_code)),
            _mean("auto_coverage", "without a code", (o.best.decision == "auto" for o in without_code)),
            *self.calibration(),
        ]
        return [f._replace(value=round(f.value, 4)) for f in figures if f.value is not None]

    def misses(self) -> list[Miss]:
        """The phrases whose first result was wrong, with that result."""
        answer = attrgetter(*Miss._fields[3:-1])
        return [
            Miss._make([o.phrase, "|".join(o.codes), o.rank, *answer(o.best), "|".join(o.best.flags)])
            for o in self.outcomes
            if o.is_miss
        ]

    def _chosen(self, exact: bool | None) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if exact in (None, outcome.is_exact)]


def _label(exact: bool | None) -> str:
    return {None: "all", True: "exact", False: "inexact"}[exact]


def _mean(measure: str, phrases: str, values: Iterable[float], k: int = 1) -> Figure:
    found = list(values)
    return Figure(measure, phrases, k, fmean(found) if found else None, len(found))

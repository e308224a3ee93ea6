"""Fits the weights that rank candidates, and those that turn the winner's evidence into a confidence.

The features come from the SQL that maps phrases. Both fits start from general weights and are drawn back to
them, so a terminology with few probes stays close to those.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize
from scipy.special import expit

from termserver.models.job import Job
from termserver.models.termvec.probes import Probe

Floats = NDArray[np.float64]

# In the order of _termvec_evidence.sql, each with its general weight in the ranking and in the confidence.
FEATURES = {
    "similarity": (9.0, 2.0),
    "concept_similarity": (7.0, 0.0),
    "phrase_covered": (5.0, 1.0),
    "phrase_firmly_covered": (0.0, 0.0),
    "term_covered": (4.0, 1.0),
    "term_firmly_covered": (0.0, 0.0),
    "phrase_words_left": (-0.5, -0.5),
    "term_words_left": (-0.5, -0.5),
    "same_words": (1.5, 2.0),
    "unknown_words": (0.0, -1.0),
    "concept_terms": (0.0, 0.0),
    "concept_children": (0.3, 0.0),
    "preferred_name": (0.4, 0.0),
    "loose_synonym": (-0.4, -0.5),
    "example": (0.0, 0.0),
    "opposite_negation": (-2.0, -2.0),
    "other_negation": (-0.7, -1.0),
    "other_context": (-1.0, -1.0),
    "other_side": (-2.5, -1.5),
    "added_number": (-0.7, -0.5),
    "other_number": (-2.5, -1.5),
    "other_direction": (-1.0, -1.0),
    "other_qualifier": (-0.7, -0.5),
    "catch_all": (-0.7, 0.0),
}
GUARDS = np.arange(len(FEATURES)) >= list(FEATURES).index("opposite_negation")
POPULARITY = np.isin(list(FEATURES), ["concept_terms", "concept_children"])
LEAD_WEIGHT, CONSTANT = 0.8, -4.5
LONGEST_LEAD = 6.0
LIMIT = 25.0  # On any weight, so that no exponential overflows.
RANKING_PULL, CALIBRATION_PULL = 0.5, 2.0  # Towards the general weights.
EXAMPLE_WEIGHT = 4.0  # One of the user's own phrases against one made from the terminology.


@dataclass(frozen=True)
class Evidence:
    """A row for each candidate term of each probe that has any, in order of probe."""

    features: Floats
    concepts: NDArray[np.int64]
    is_right: NDArray[np.bool_]
    probes: NDArray[np.int64]  # Numbered from 0 without gaps.
    weights: Floats  # For each probe.


def collect(job: Job, probes: Sequence[Probe], leaves_for_examples: bool) -> Evidence:
    query = """
        select e.concept_id, e.features::real[]
        from stored_model m,
             _termvec_likeliest(m, %s) as phrase,
             _restriction(m.release_id, null, %s, null) as allowed,
             _termvec_evidence(m, phrase, array(
                 -- Hiding its own terms shows what happens to a phrase that the terminology lacks.
                 select near from unnest(_termvec_near(m, phrase, allowed)) near
                 where near.term_id <> all (%s))) e
        where m.id = %s
        order by e.concept_id, e.term_id
    """
    rows: list[tuple[list[float], int, bool, int]] = []
    weights: list[float] = []
    with job.progress.step("Trying termvec on held-out names", len(probes)) as advance:
        for probe in probes:
            arguments = [
                probe.phrase,
                probe.is_example and leaves_for_examples,
                list(probe.hidden),
                job.model_id,
            ]
            if found := job.connection.execute(query, arguments, binary=True).fetchall():
                rows += [
                    (features, concept, concept in probe.right, len(weights)) for concept, features in found
                ]
                weights.append(EXAMPLE_WEIGHT if probe.is_example else 1)
            advance(1)
    features, concepts, is_right, numbers = ([row[column] for row in rows] for column in range(4))
    return Evidence(
        np.array(features, float).reshape(-1, len(FEATURES)),
        np.array(concepts, int),
        np.array(is_right, bool),
        np.array(numbers, int),
        np.array(weights, float),
    )


def fit(evidence: Evidence) -> dict[str, Any]:
    """The parameters that `_termvec_rank` reads."""
    ranking, calibration = np.array(list(FEATURES.values())).T
    calibration = np.append(calibration, [LEAD_WEIGHT, CONSTANT])
    if len(evidence.weights):
        ranking = _fit_ranking(evidence, ranking)
        calibration = _fit_calibration(evidence, ranking, calibration)
    return {
        "features": list(FEATURES),
        "ranking": str(ranking.round(3).tolist()),
        "calibration": str(calibration.round(3).tolist()),
        "longest_lead": LONGEST_LEAD,
    }


def _fit_ranking(evidence: Evidence, general: Floats) -> Floats:
    """A softmax over each probe's candidates should fall on the right concept's terms."""
    probes = evidence.probes
    weights = evidence.weights * (np.bincount(probes, evidence.is_right) > 0)

    def loss(ranking: Floats) -> tuple[float, Floats]:
        odds = np.exp(evidence.features @ ranking)
        total, right = np.bincount(probes, odds), np.bincount(probes, odds * evidence.is_right) + 1e-30
        errors = odds * (1 / total[probes] - evidence.is_right / right[probes]) * weights[probes]
        return float(weights @ np.log(total / right)), errors @ evidence.features

    # Synonyms seldom disagree on a side or a number, so they may strengthen a guard but not weaken it. And
    # they are drawn evenly, so they cannot show that people mostly write of general, well-known concepts.
    bounds = Bounds(np.where(POPULARITY, general, -LIMIT), np.where(GUARDS, general, LIMIT))
    return _minimise(loss, general, RANKING_PULL, bounds)


def _fit_calibration(evidence: Evidence, ranking: Floats, general: Floats) -> Floats:
    """Logistic regression of whether each probe's winner is right."""
    points = evidence.features @ ranking
    starts = np.flatnonzero(np.diff(evidence.probes, prepend=-1))
    winners = np.lexsort((-points, evidence.probes))[starts]
    rivals = np.where(evidence.concepts == evidence.concepts[winners][evidence.probes], -np.inf, points)
    leads = np.minimum(points[winners] - np.maximum.reduceat(rivals, starts), LONGEST_LEAD)
    inputs = np.column_stack([evidence.features[winners], leads, np.ones(len(leads))])
    is_right = evidence.is_right[winners]

    def loss(calibration: Floats) -> tuple[float, Floats]:
        logits = inputs @ calibration
        value = evidence.weights @ (np.logaddexp(0, logits) - is_right * logits)
        return value, (evidence.weights * (expit(logits) - is_right)) @ inputs

    bounds = Bounds(-LIMIT, np.where(np.append(GUARDS, [False, False]), general, LIMIT))
    return _minimise(loss, general, CALIBRATION_PULL, bounds)


def _minimise(
    loss: Callable[[Floats], tuple[float, Floats]], general: Floats, pull: float, bounds: Bounds
) -> Floats:
    def pulled(weights: Floats) -> tuple[float, Floats]:
        value, gradient = loss(weights)
        return value + pull * np.sum((weights - general) ** 2), gradient + 2 * pull * (weights - general)

    fitted: Floats = minimize(pulled, general, jac=True, method="L-BFGS-B", bounds=bounds).x
    return fitted

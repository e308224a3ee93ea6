"""Phrases paired with their concepts, and ways to set some aside that keep them out of training."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple


class Pair(NamedTuple):
    concept_id: int
    phrase: str  # Normalised.


def spare_phrases(pairs: Sequence[Pair], count: int, seed: int) -> set[str]:
    """Up to `count` random phrases, without which each of their concepts still has another."""
    concepts_of: defaultdict[str, set[int]] = defaultdict(set)
    for concept_id, phrase in pairs:
        concepts_of[phrase].add(concept_id)
    left = Counter(concept_id for concepts in concepts_of.values() for concept_id in concepts)
    chosen: set[str] = set()
    for phrase in random.Random(seed).sample(sorted(concepts_of), len(concepts_of)):
        if len(chosen) < count and all(left[concept_id] > 1 for concept_id in concepts_of[phrase]):
            left.subtract(concepts_of[phrase])
            chosen.add(phrase)
    return chosen

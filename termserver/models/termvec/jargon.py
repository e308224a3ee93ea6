"""The words of a site's own notes, each paired with the terminology's word that is used most like it."""

from pathlib import Path

import numpy as np

from termserver.models.job import Job
from termserver.models.matrices import unit_rows
from termserver.models.words.sources import WordSource

DIMENSIONS = 100
MIN_SIMILARITY = 0.6
BLOCK_WORDS = 500


def learn(job: Job, corpus: Path, seed: int) -> list[list[str]]:
    learned = WordSource(None, corpus, None).vectors(job, "skipgram", DIMENSIONS, seed, None)
    words = learned.words
    vectors = learned.of(words)
    vectors = unit_rows(vectors - vectors.mean(axis=0))
    in_names = set(job.terms["normalised"].str.split(" ").explode())
    is_named = np.array([word in in_names for word in words])
    named, own = np.flatnonzero(is_named), np.flatnonzero(~is_named)
    named_vectors = vectors[named]
    pairs = []
    for block in np.array_split(own, len(own) // BLOCK_WORDS + 1):
        for word, similarities in zip(block, vectors[block] @ named_vectors.T, strict=True):
            if similarities.max() >= MIN_SIMILARITY:
                pairs.append([words[word], words[named[similarities.argmax()]]])
    return pairs

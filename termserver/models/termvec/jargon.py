"""The words of a site's own notes, each paired with the terminology's word that is used most like it."""

from pathlib import Path

import numpy as np

from termserver.models.corpus import spooled
from termserver.models.job import Job
from termserver.models.words.skip_gram import learn_skip_gram

MIN_SIMILARITY = 0.6
BLOCK_WORDS = 500


def learn(job: Job, corpus: Path, seed: int) -> list[list[str]]:
    names = job.terms["normalised"]
    with corpus.open(encoding="utf-8") as lines, spooled(names, job.normalise(lines)) as text:
        words, vectors = learn_skip_gram(text, seed=seed, progress=job.progress)
    vectors = vectors - vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-12
    in_names = set(names.str.split(" ").explode())
    is_named = np.array([word in in_names for word in words])
    named, own = np.flatnonzero(is_named), np.flatnonzero(~is_named)
    named_vectors = vectors[named]
    pairs = []
    for block in np.array_split(own, len(own) // BLOCK_WORDS + 1):
        for word, similarities in zip(block, vectors[block] @ named_vectors.T, strict=True):
            if similarities.max() >= MIN_SIMILARITY:
                pairs.append([words[word], words[named[similarities.argmax()]]])
    return pairs

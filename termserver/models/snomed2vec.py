"""Snomed2Vec: a vector for each term, the sum of its words' skip-gram vectors."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from termserver.db.tables.vectors import snomed2vec_embedding
from termserver.models.corpus import spooled
from termserver.models.gensim_support import DEFAULT_SEED, Matrix
from termserver.models.job import Job
from termserver.models.words.skip_gram import learn_skip_gram

BLOCK_TERMS = 50_000


def train(job: Job, corpus: Path | None = None, epochs: int = 5, seed: int = DEFAULT_SEED) -> None:
    texts = job.terms["normalised"]
    documents = job.normalise(corpus.open(encoding="utf-8")) if corpus else ()
    with spooled(texts, documents) as text:
        words, vectors = learn_skip_gram(text, epochs=epochs, seed=seed, progress=job.progress)
    # Rounded as they are stored, so that a term's vector is the one that SQL computes for its text.
    vectors = vectors.astype(np.float16).astype(np.float32)
    job.store_words(words, vectors)
    job.store_embeddings(snomed2vec_embedding, _sums(texts, words, vectors), job.terms)


def _sums(texts: pl.Series, words: list[str], vectors: Matrix) -> np.ndarray:
    """At unit length, and the same to the last bit for the same words in any order."""
    sums = np.empty((len(texts), vectors.shape[1]), dtype=np.float16)
    vocabulary = pl.Enum(words)
    for start in range(0, len(texts), BLOCK_TERMS):
        rows = (
            texts.slice(start, BLOCK_TERMS).str.split(" ").cast(pl.List(vocabulary)).to_physical().list.sort()
        )
        columns, ends = rows.explode().to_numpy(), rows.list.len().cum_sum().to_numpy()
        counts = csr_array(
            (np.ones(len(columns), np.float32), columns, np.append(0, ends)), (len(rows), len(words))
        )
        block = counts @ vectors
        sums[start : start + len(rows)] = block / np.linalg.norm(block, axis=1, keepdims=True)
    return sums

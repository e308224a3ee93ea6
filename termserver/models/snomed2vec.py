"""Snomed2Vec: a vector for each term, the sum of its words' skip-gram vectors."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from termserver.db.tables.vectors import snomed2vec_embedding
from termserver.errors import InputError
from termserver.models.job import Job
from termserver.models.matrices import Matrix, unit_rows
from termserver.models.names import RECIPES
from termserver.models.settings import DEFAULT_SEED, check_choice
from termserver.models.words.sources import WordSource

DIMENSIONS = 300
PAPER_EPOCHS = 5
WHITENING = 0.9
BLOCK_TERMS = 50_000


def train(
    job: Job,
    words: str | None = None,
    recipe: str = "tuned",
    corpus: Path | None = None,
    word_vectors: Path | None = None,
    seed: int = DEFAULT_SEED,
) -> None:
    as_in_paper = check_choice("recipe", recipe, RECIPES) == "paper"
    source = WordSource(words, corpus, word_vectors)
    learned = source.vectors(job, "skipgram", DIMENSIONS, seed, PAPER_EPOCHS if as_in_paper else None)
    vocabulary = learned.words
    vectors = (learned if as_in_paper else learned.whitened(WHITENING)).of(vocabulary)
    if vectors.shape[1] > DIMENSIONS:
        raise InputError(f"Snomed2Vec stores {DIMENSIONS} dimensions; {word_vectors} has {vectors.shape[1]}.")
    vectors = np.pad(vectors, [(0, 0), (0, DIMENSIONS - vectors.shape[1])])  # Zeros change no cosine.
    # Rounded as they are stored, so that a term's vector is the one that SQL computes for its text.
    vectors = vectors.astype(np.float16).astype(np.float32)
    job.store_words(vocabulary, vectors)
    job.store_embeddings(snomed2vec_embedding, _sums(job.terms["normalised"], vocabulary, vectors), job.terms)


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
        sums[start : start + len(rows)] = unit_rows(counts @ vectors)
    return sums

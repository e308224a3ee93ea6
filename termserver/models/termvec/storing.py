"""Writes a trained encoder's tables."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from termserver.db.tables import termvec as tables
from termserver.db.tables.vectors import termvec_embedding
from termserver.models.job import Job
from termserver.models.matrices import Matrix, unit_rows
from termserver.models.termvec.texts import Source
from termserver.models.termvec.vocabulary import Vocabulary

PARENT_SHARE = 0.35


def store_vectors(job: Job, texts: pl.DataFrame, vocabulary: Vocabulary, word_vectors: Matrix) -> None:
    """`texts` are the terms, then the examples, then the definitions."""
    job.store_words(vocabulary.words.to_list(), word_vectors)
    vectors = unit_rows(vocabulary.text_words[texts["row"].to_numpy()] @ word_vectors)
    _store_concepts(job, texts, vectors)
    names = texts.filter(pl.col("source") != Source.DEFINITION)
    _store_terms(job, names, vocabulary, word_vectors)
    job.store_embeddings(termvec_embedding, vectors[: len(names)], names.select("id", concept_id="group"))
    job.connection.execute(
        """
        select _copy_scope_vectors(m, s) from stored_model m join scope_extent s using (release_id)
        where m.id = %s
        """,
        [job.model_id],
    )


def _store_concepts(job: Job, texts: pl.DataFrame, vectors: Matrix) -> None:
    groups, count = texts["group"].to_numpy(), len(job.is_active)
    # A held-out name must not find its concept through its own part in the mean.
    is_member = ~pl.col("is_held_out") | pl.col("is_held_out").all().over("group")
    counts = texts.select(is_member.cast(pl.Float32)).to_series().to_numpy()
    members = csr_array((counts, (groups, np.arange(len(texts)))), shape=(count, len(texts)))
    own = unit_rows(members @ vectors)
    parents = job.links("parents").astype(np.float32)
    ids = np.unique(groups)
    rows = {
        "id": ids,
        "terms": np.bincount(groups, counts, count).astype(np.int32)[ids],
        "children": np.bincount(parents.indices, minlength=count)[ids],
        "embedding": unit_rows(own[ids] + PARENT_SHARE * unit_rows(parents[ids] @ own)).astype(np.float16),
    }
    job.store(tables.termvec_concept, pl.DataFrame(rows))


def _store_terms(job: Job, names: pl.DataFrame, vocabulary: Vocabulary, word_vectors: Matrix) -> None:
    signs = np.packbits(word_vectors.astype(np.float16) > 0, axis=1)
    words = pl.DataFrame(
        {
            "words": vocabulary.words,
            "length": np.linalg.norm(word_vectors, axis=1),
            "sketches": pl.Series([f"x{row.tobytes().hex()}" for row in signs], dtype=pl.String),
        }
    )
    weight = pl.col("length") * pl.col("emphases")
    read = (
        names.select("id", "words", "emphases", "negated")
        .explode("words", "emphases", "negated")
        .join(words, on="words", maintain_order="left")
        .group_by("id")
        .agg("sketches", "negated", shares=(weight / weight.sum()).round(4))
    )
    is_term = pl.col("source") == Source.TERM
    shown = pl.col("id").sort_by(~is_term, ~pl.col("is_preferred"), maintain_order=True).first().over("group")
    rows = (
        names.drop("negated")
        .join(read, on="id", how="left", maintain_order="left")
        .select(
            "id",
            "example",
            pl.col("sketches", "shares", "negated").fill_null([]),
            "marks",
            "is_preferred",
            name_id=pl.when(is_term).then("id").otherwise(shown),
            is_loose=is_term & ~pl.col("type").is_in(["fsn", "synonym"]),
        )
    )
    job.store(tables.termvec_term, rows)

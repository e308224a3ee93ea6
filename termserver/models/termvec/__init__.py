"""termvec, the default mapper. docs/mapping.md explains it; termserver/sql/termvec is its query path."""

from pathlib import Path

import numpy as np
import polars as pl

from termserver.db.tables.termvec import termvec_ngram
from termserver.models.job import Job
from termserver.models.settings import DEFAULT_SEED, check_count
from termserver.models.termvec import examples as labelled
from termserver.models.termvec import jargon, known_words, lexicon, probes, ranker, storing, texts
from termserver.models.termvec.encoder import Encoder
from termserver.models.termvec.pairs import Pairs
from termserver.models.termvec.texts import Source
from termserver.models.termvec.vocabulary import Vocabulary

# The guards see to sides. At full weight, "left hip" would find other things on the left before the hip.
SIDES, SIDE_WEIGHT = ("left", "right", "bilateral", "unilateral"), 0.6


def train(
    job: Job,
    *,
    examples: Path | None = None,
    mapsets: str | None = None,
    corpus: Path | None = None,
    epochs: int = 8,
    seed: int = DEFAULT_SEED,
) -> None:
    """`examples` replaces the terminology's labelled phrases; without it, those that were kept are used.

    `mapsets` names, joined by commas, the map sets whose reviewed decisions are examples too.
    """
    check_count("epochs", epochs)
    given = labelled.read(examples) if examples else labelled.kept(job)
    usable = labelled.usable(job, given, examples)
    if mapsets:
        usable = pl.concat([usable, labelled.reviewed(job, mapsets)]).unique(maintain_order=True)

    own_words = jargon.learn(job, corpus, seed) if corpus else []
    cues = lexicon.store_cues(job)
    lexicon.store_abbreviations(job, cues)
    rows = texts.read(job, texts.gather(job, usable, lexicon.equivalents(job), own_words), cues)
    is_leaf = np.diff(job.links("children").indptr) == 0
    tests, is_held_out = probes.choose(rows, is_leaf, seed)
    rows = rows.with_columns(is_held_out=is_held_out).with_row_index("row")

    _train_encoder(job, rows, epochs, seed)

    # Examples that nearly all name leaves come from a user who maps to leaves.
    to_leaves = not usable.is_empty() and is_leaf[usable["concept_id"].to_numpy()].mean() > 0.95
    with known_words.storing_held_out_last(job, rows):
        evidence = ranker.collect(job, tests, bool(to_leaves))
    job.keep_parameters(ranker.fit(evidence) | {"exact_accuracy": labelled.exact_accuracy(job, usable)})
    if examples:
        labelled.keep(job, given)


def _train_encoder(job: Job, rows: pl.DataFrame, epochs: int, seed: int) -> None:
    random = np.random.default_rng(seed)
    of_concepts = rows["source"] <= Source.DEFINITION
    vocabulary = Vocabulary.of(rows, of_concepts)
    encoder = Encoder(vocabulary, rows["group"].to_numpy(), random)
    taught = rows.filter(~pl.col("is_held_out"))
    encoder.train(Pairs(taught, job.links("parents"), random), epochs, job.progress)
    job.store(termvec_ngram, pl.DataFrame({"ngram": vocabulary.ngrams, "embedding": encoder.ngram_vectors()}))
    word_vectors = encoder.word_vectors()
    word_vectors[vocabulary.words.is_in(SIDES).to_numpy()] *= SIDE_WEIGHT
    storing.store_vectors(job, rows.filter(of_concepts), vocabulary, word_vectors)

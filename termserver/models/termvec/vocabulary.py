"""Texts as weighted sums of words, and words as sums of their own row and their character n-grams' rows."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, hstack

NGRAM_SIZES = (3, 4)  # As in _termvec_guess.sql.
MAX_WORD_CHARACTERS = 100  # Longer ones are left out: they are no words, and a btree could not hold them all.
OWN_ROW_WEIGHT = 0.3


@dataclass(frozen=True)
class Vocabulary:
    words: pl.Series
    ngrams: pl.Series
    text_words: csr_array  # A row per text, with each word's emphasis.
    word_features: csr_array  # A row per word: a column for each word, then for each n-gram.
    rarity: NDArray[np.float32]  # Each word's inverse frequency, up to 1.

    @classmethod
    def of(cls, texts: pl.DataFrame, is_counted: pl.Series) -> Self:
        """Rarity is counted over the groups that have the word in a text that `is_counted`."""
        uses = (
            texts.select("group", "emphases", word="words", is_counted=is_counted)
            .with_row_index("text")
            .explode("word", "emphases")
            .filter(pl.col("word").str.len_chars() <= MAX_WORD_CHARACTERS)
            .with_columns(number=pl.col("word").rank("dense") - 1)
        )
        words = uses["word"].unique().sort()
        counted = uses.filter("is_counted").unique(["group", "number"])
        groups = max(counted["group"].n_unique(), 1000)  # In a tiny terminology, no word is common.
        frequency = np.bincount(counted["number"].to_numpy(), minlength=len(words))
        rarity = np.log1p(groups / (frequency + 1)) / np.log1p(groups)

        parts = _ngrams(words).with_columns(column=pl.col("ngram").rank("dense") - 1)
        ngrams = parts["ngram"].unique().sort()
        weights = parts.select(pl.len().over("number") ** -0.5).to_series()
        own = diags_array(np.full(len(words), OWN_ROW_WEIGHT, np.float32), format="csr")
        spelling = _matrix(weights, parts["number"], parts["column"], (len(words), len(ngrams)))
        return cls(
            words,
            ngrams,
            _matrix(uses["emphases"], uses["text"], uses["number"], (len(texts), len(words))),
            hstack([own, spelling], format="csr"),
            rarity.astype(np.float32),
        )


def _ngrams(words: pl.Series) -> pl.DataFrame:
    padded = pl.DataFrame({"padded": "<" + words + ">"}).with_row_index("number")
    return pl.concat(
        padded.with_columns(start=pl.int_ranges(pl.col("padded").str.len_chars().cast(pl.Int32) - size + 1))
        .explode("start")
        .drop_nulls()
        .select("number", ngram=pl.col("padded").str.slice("start", size))
        for size in NGRAM_SIZES
    ).unique(maintain_order=True)


def _matrix(values: pl.Series, rows: pl.Series, columns: pl.Series, shape: tuple[int, int]) -> csr_array:
    places = rows.cast(pl.Int32).to_numpy(), columns.cast(pl.Int32).to_numpy()
    return csr_array((values.cast(pl.Float32).to_numpy(), places), shape=shape)

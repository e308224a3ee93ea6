"""Word vectors that also have an answer for a word they have never seen."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from termserver.models.matrices import Matrix

# A normalised word has no space in it, so these keys cannot be taken for words.
UNKNOWN = " "
_SUBWORD_MARK = " "
SUBWORD_LENGTHS = range(3, 7)
MAX_SUBWORDS = 500_000


def subwords(word: str) -> list[str]:
    """The keys of a word's character n-grams, as FastText cuts them."""
    marked = f"<{word}>"
    return [_SUBWORD_MARK + marked[i : i + n] for n in SUBWORD_LENGTHS for i in range(len(marked) - n + 1)]


def is_subword(key: str) -> bool:
    return key.startswith(_SUBWORD_MARK) and key != UNKNOWN


def common_subwords(words: Iterable[str]) -> list[str]:
    counts = Counter(subword for word in words for subword in subwords(word))
    return [subword for subword, _ in counts.most_common(MAX_SUBWORDS)]


def keys_for(words: Iterable[str]) -> set[str]:
    """Every key that the vectors of these words could be made from."""
    return {UNKNOWN}.union(*({word, *subwords(word)} for word in words))


@dataclass(frozen=True)
class WordVectors:
    """A word's vector is its own row, or else the row `UNKNOWN`, plus the mean of its subwords' rows.

    Only FastText has rows for subwords. A row that is missing counts as zeros.
    """

    keys: list[str]
    rows: Matrix

    @classmethod
    def with_unknown(cls, words: list[str], vectors: Matrix) -> "WordVectors":
        """From words in order of frequency. As in GloVe, an unknown word is the mean of the 100 rarest."""
        return cls([*words, UNKNOWN], np.vstack([vectors, vectors[-100:].mean(axis=0)]))

    @classmethod
    def with_subwords(
        cls, words: list[str], vectors: Matrix, parts: list[str], rows: Matrix
    ) -> "WordVectors":
        """From whole words' vectors, which are kept as they are, and the rows of their subwords."""
        own = vectors - cls(parts, rows).of(words)
        return cls([*words, UNKNOWN, *parts], np.vstack([own, np.zeros_like(own[:1]), rows]))

    @property
    def words(self) -> list[str]:
        return [key for key in self.keys if not key.startswith(_SUBWORD_MARK)]

    def of(self, words: Sequence[str]) -> Matrix:
        return np.asarray(self.recipes(words) @ self.rows)

    def whitened(self, strength: float) -> "WordVectors":
        """Centred, with a spread of 0.5, and at `strength` 1 the same spread in every direction.

        Vectors that were learned from little text all point nearly the same way, and so do their sums.
        """
        sample = self.of(self.words)
        centre = sample.mean(axis=0) if len(sample) > 1 else np.zeros_like(sample[0])
        sample -= centre
        variances, directions = np.linalg.eigh((sample.T @ sample).astype(np.float64))
        floor = 1e-4 * variances.mean() + 1e-12
        transform = (directions * (variances.clip(min=0) + floor) ** (-strength / 2)).astype(np.float32)
        transform *= 0.5 / ((sample @ transform).std() or 1)
        rows = self.rows @ transform
        rows[[not is_subword(key) for key in self.keys]] -= centre @ transform
        return WordVectors(self.keys, rows)

    def knows(self, words: Iterable[str]) -> set[str]:
        """Those of the words that have a row of their own, or a subword that has."""
        keys = set(self.keys)
        return {word for word in words if word in keys or not keys.isdisjoint(subwords(word))}

    def recipes(self, words: Sequence[str]) -> csr_array:
        """For each word, the weight of each row in its vector."""
        position = {key: number for number, key in enumerate(self.keys)}
        columns: list[int] = []
        weights: list[float] = []
        ends = [0]
        has_subwords = any(map(is_subword, self.keys))
        for word in words:
            if (own := position.get(word, position.get(UNKNOWN))) is not None:
                columns.append(own)
                weights.append(1)
            parts = subwords(word) if has_subwords else []
            known = [position[part] for part in parts if part in position]
            columns += known
            weights += [1 / len(parts) for _ in known]
            ends.append(len(columns))
        return csr_array((weights, columns, ends), shape=(len(words), len(self.keys)), dtype=np.float32)

"""Contrastive training of the rows that word vectors are summed from.

A step touches only the rows that its batch uses, and its gradients are written out by hand, so its cost does
not grow with the vocabulary.
"""

import itertools

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array
from torch.nn import functional

from termserver.models.hardware import best_device, gains_from_bfloat16
from termserver.models.matrices import Matrix, used_columns
from termserver.models.termvec.pairs import Pairs, Rows
from termserver.models.termvec.vocabulary import Vocabulary
from termserver.progress import Progress

DIMENSIONS = 256
TEMPERATURE = 0.08
LEARNING_RATE = 0.7
FEATURE_DROPOUT = 0.15
MAX_STEPS = 3000  # About three passes over SNOMED CT.


class Encoder:
    def __init__(
        self, vocabulary: Vocabulary, groups: NDArray[np.integer], random: np.random.Generator
    ) -> None:
        """`groups` has that of each text."""
        self._device = best_device()
        self._random = random
        self._groups = groups
        self._vocabulary = vocabulary
        self._text_words = csr_array(vocabulary.text_words * vocabulary.rarity)
        # Random rows already match texts by their spelling; training adds what they mean.
        start = random.standard_normal((vocabulary.word_features.shape[1], DIMENSIONS), np.float32)
        self._rows = self._tensor(start)
        self._squared_gradients = torch.full([len(start)], 1e-12, device=self._device)

    def train(self, pairs: Pairs, epochs: int, progress: Progress) -> None:
        first = pairs.epoch()
        later = itertools.chain.from_iterable(pairs.epoch() for _ in range(epochs - 1))
        steps = min(len(first) * epochs, MAX_STEPS)
        with progress.step("Training termvec", steps) as advance:
            for left, right in itertools.islice(itertools.chain(first, later), steps):
                self._step(left, right)
                advance(1)

    def word_vectors(self) -> Matrix:
        """Weighted by rarity, and scaled so that a word seen once is about 1 long."""
        vectors = self._product(self._vocabulary.word_features, self._rows).cpu().numpy()
        scaled: Matrix = vectors * (self._vocabulary.rarity[:, None] / np.float32(DIMENSIONS**0.5))
        return scaled

    def ngram_vectors(self) -> Matrix:
        return self._rows[len(self._vocabulary.words) :].cpu().numpy()

    def _step(self, left: Rows, right: Rows) -> None:
        words, text_words = used_columns(self._text_words[np.concatenate([left, right])])
        word_features = self._vocabulary.word_features[words]
        word_features.data *= self._random.random(word_features.nnz) > FEATURE_DROPOUT
        word_features.eliminate_zeros()

        sums = self._product(text_words, self._product(word_features, self._rows))
        lengths = sums.norm(dim=1, keepdim=True).clamp_min(1e-3)
        units = sums / lengths
        gradient = loss_gradient(units, self._groups[left], self._groups[right])
        gradient = (gradient - units * (gradient * units).sum(1, keepdim=True)) / lengths

        features, word_features = used_columns(word_features)
        gradient = self._product(word_features.T.tocsr(), self._product(text_words.T.tocsr(), gradient))
        used = self._tensor(features)
        self._squared_gradients[used] += gradient.norm(dim=1) ** 2 / DIMENSIONS  # Adagrad, by whole rows.
        gradient *= -LEARNING_RATE * self._squared_gradients[used].rsqrt()[:, None]
        self._rows.index_add_(0, used, gradient)

    def _product(self, sparse: csr_array, dense: torch.Tensor) -> torch.Tensor:
        columns, starts, weights = map(self._tensor, (sparse.indices, sparse.indptr, sparse.data))
        return functional.embedding_bag(
            columns, dense, starts, mode="sum", per_sample_weights=weights, include_last_offset=True
        )

    def _tensor(self, array: NDArray[np.generic]) -> torch.Tensor:
        return torch.from_numpy(array).to(self._device)


def loss_gradient(
    units: torch.Tensor, left_groups: NDArray[np.integer], right_groups: NDArray[np.integer]
) -> torch.Tensor:
    """Of InfoNCE both ways: each text should pick its partner out of the batch's other side."""
    left, right = units.to(torch.bfloat16 if gains_from_bfloat16(units.device) else torch.float32).chunk(2)
    odds = (left @ right.T).float().div_(TEMPERATURE).exp_()
    partners = odds.diagonal().clone()
    a, b = left_groups[:, None], right_groups[:, None]
    are_no_rivals = torch.from_numpy((a == b.T) | (a == a.T) | (b == b.T))
    odds.masked_fill_(are_no_rivals.to(units.device), 0)
    odds.diagonal().copy_(partners)
    odds *= 1 / odds.sum(1, keepdim=True) + 1 / odds.sum(0, keepdim=True)
    odds.diagonal().sub_(2)
    errors = odds.to(left.dtype)
    return torch.cat([errors @ right, errors.T @ left]).float()

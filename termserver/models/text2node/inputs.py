"""The word vectors as a network sees them during training."""

import torch
from torch import Tensor

from termserver.models.matrices import used_columns
from termserver.models.words.vectors import WordVectors, is_subword

WORD_RATE = 0.15
SUBWORD_RATE = 0.75  # Higher, because each subword is a small part of a mean.


class WordTable:
    """Looks up the vectors of numbered words, and can move the rows that they are made from, in place."""

    def __init__(self, vectors: WordVectors, words: list[str]) -> None:
        self._recipes = vectors.recipes(words)
        self._rows = torch.from_numpy(vectors.rows)
        self._rates = torch.tensor([SUBWORD_RATE if is_subword(key) else WORD_RATE for key in vectors.keys])
        self._squares = torch.full((len(vectors.keys),), 1e-20)

    def look_up(self, words: Tensor) -> Tensor:
        return torch.from_numpy(self._recipes[words.numpy()] @ self._rows.numpy())

    def descend(self, words: Tensor, gradients: Tensor, pace: float) -> None:
        """One step of row-wise Adagrad, which touches only the rows of these words."""
        rows, recipes = used_columns(self._recipes[words.numpy()])
        steps = torch.from_numpy(recipes.T @ gradients.numpy())
        touched = torch.from_numpy(rows)
        self._squares[touched] += torch.linalg.vector_norm(steps, dim=1) ** 2 / steps.shape[1]
        scale = -pace * self._rates[touched] * self._squares[touched].rsqrt()
        self._rows.index_add_(0, touched, steps.mul_(scale[:, None]))

"""GloVe (Pennington, Socher and Manning, 2014): vectors whose products fit log co-occurrence counts."""

from itertools import chain, islice

import numpy as np
import torch
from scipy import sparse

from termserver.models.corpus import Corpus
from termserver.models.words.vectors import WordVectors
from termserver.progress import Progress

WINDOW = 15
FULL_WEIGHT_COUNT = 10  # x_max, at the value that GloVe's authors use for a small corpus.
WEIGHT_EXPONENT = 0.75
LEARNING_RATE = 0.05
PAIRS_PER_BATCH = 4096
TOKENS_PER_CHUNK = 1_000_000
_GAP = -1


def learn_glove(corpus: Corpus, dimensions: int, epochs: int, seed: int, progress: Progress) -> WordVectors:
    words = sorted(corpus.counts, key=corpus.counts.__getitem__, reverse=True)
    together = count_cooccurrences(corpus, words).tocoo()
    # Rows are the words and then their contexts; the last column is the bias.
    pairs = torch.from_numpy(np.stack([together.row, together.col + len(words)], axis=1))
    counts = torch.from_numpy(together.data)
    random = torch.Generator().manual_seed(seed)
    table = (torch.rand(2 * len(words), dimensions + 1, generator=random) - 0.5) / dimensions
    squares = torch.full((len(table),), 1e-3)

    with progress.step("Training word vectors", epochs) as advance:
        for _ in range(epochs):
            for batch in torch.split(torch.randperm(len(pairs), generator=random), PAIRS_PER_BATCH):
                _descend(table, squares, pairs[batch].long(), counts[batch])
            advance(1)
    return WordVectors.with_unknown(words, (table[: len(words), :-1] + table[len(words) :, :-1]).numpy())


def count_cooccurrences(corpus: Corpus, words: list[str]) -> sparse.csr_array:
    """How often two words share a window within a sentence, each time counting 1 / their distance."""
    number = {word: i for i, word in enumerate(words)}
    tokens = chain.from_iterable([*map(number.__getitem__, s), *[_GAP] * WINDOW] for s in corpus)
    total = sparse.csr_array((len(words), len(words)), dtype=np.float32)
    ids = np.full(WINDOW, _GAP)
    while len(chunk := np.fromiter(islice(tokens, TOKENS_PER_CHUNK), dtype=np.int32)):
        ids = np.concatenate([ids[-WINDOW:], chunk])
        right = WINDOW + np.flatnonzero(chunk != _GAP)
        distances = np.arange(1, WINDOW + 1)
        left = ids[right[:, None] - distances]
        token, offset = np.nonzero(left != _GAP)
        entries = (1 / distances[offset], (left[token, offset], ids[right[token]]))
        total += sparse.csr_array(entries, shape=total.shape, dtype=np.float32)
    return total + total.T


def _descend(table: torch.Tensor, squares: torch.Tensor, pairs: torch.Tensor, counts: torch.Tensor) -> None:
    """One step of row-wise Adagrad on the weighted squared error of a batch of (word, context) rows."""
    rows = table[pairs]
    fitted = (rows[:, 0, :-1] * rows[:, 1, :-1]).sum(dim=1) + rows[:, :, -1].sum(dim=1)
    error = (counts / FULL_WEIGHT_COUNT).clamp(max=1) ** WEIGHT_EXPONENT * (fitted - counts.log())
    gradients = rows.flip(1)
    gradients[:, :, -1] = 1
    gradients = gradients.mul_(error[:, None, None]).flatten(0, 1)
    touched = pairs.flatten()
    squares.index_add_(0, touched, gradients.square().mean(dim=1))
    table.index_add_(0, touched, gradients.mul_(squares[touched].rsqrt()[:, None]), alpha=-LEARNING_RATE)

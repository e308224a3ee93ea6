"""The paper's three mapping functions.

Each takes a batch of phrases of one length, shaped (phrases, words, dimensions). No time goes into padding,
and a phrase's point does not depend on the phrases beside it.
"""

import torch
from torch import Tensor, nn

MAX_WORDS = 20
CNN_WINDOWS = (1, 2, 3, 5)
CNN_FILTERS = 128
LSTM_UNITS = 200


class Linear(nn.Module):
    """One matrix over the concatenated vectors of 20 words, where absent words are zeros."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.matrix = nn.Parameter(torch.zeros(MAX_WORDS * inputs, outputs))

    def forward(self, phrases: Tensor) -> Tensor:
        concatenated = phrases.flatten(1)
        return concatenated @ self.matrix[: concatenated.shape[1]]


class Cnn(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.filters = nn.ModuleList(nn.Conv1d(inputs, CNN_FILTERS, w, padding=w // 2) for w in CNN_WINDOWS)
        self.projection = nn.Linear(CNN_FILTERS * len(CNN_WINDOWS), outputs)

    def forward(self, phrases: Tensor) -> Tensor:
        pooled = [convolve(phrases.mT).amax(dim=2) for convolve in self.filters]
        points: Tensor = self.projection(torch.cat(pooled, dim=1).relu())
        return points


class BiLstm(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(inputs, LSTM_UNITS, batch_first=True, bidirectional=True)
        self.projection = nn.Linear(2 * LSTM_UNITS, outputs)

    def forward(self, phrases: Tensor) -> Tensor:
        _, (last_states, _) = self.lstm(phrases)
        points: Tensor = self.projection(torch.cat(tuple(last_states), dim=1))
        return points


ARCHITECTURES: dict[str, type[Linear | Cnn | BiLstm]] = {"linear": Linear, "cnn": Cnn, "bilstm": BiLstm}

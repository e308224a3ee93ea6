"""Fits a mapping function to pairs of a phrase and a concept."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from termserver.models.hardware import best_device, gains_from_bfloat16
from termserver.models.matrices import Matrix
from termserver.models.pairs import Pair, spare_phrases
from termserver.models.text2node.inputs import WordTable
from termserver.models.text2node.losses import Regression, Softmax
from termserver.models.text2node.mapper import Group, group_by_length
from termserver.models.text2node.networks import ARCHITECTURES
from termserver.models.words.vectors import WordVectors
from termserver.progress import Progress

LEARNING_RATE = 3e-3
WHITENING = 0.5
INPUT_DROPOUT = 0.1
BATCHES_WANTED, MIN_BATCH, MAX_BATCH = 128, 32, 512
VALIDATION_SHARE, MAX_VALIDATION = 0.05, 5000
# Training stops after this many epochs in a row that do not cut the validation loss by MIN_GAIN of itself.
PATIENCE, MIN_GAIN = 2, 0.01
# A small terminology has few batches an epoch, and too few validation phrases to be sure about.
MIN_STEPS = 300
COOLING_SHARE = 1 / 3


def fit_mapping(
    pairs: Sequence[Pair],
    vectors: WordVectors,
    nodes: Matrix,
    *,
    arch: str,
    as_in_paper: bool,
    max_epochs: int,
    seed: int,
    progress: Progress,
) -> tuple[nn.Module, WordVectors]:
    """The network, on the CPU, and the word vectors that it expects.

    The rate is constant until the validation loss stops falling. Then it cools to zero over some further
    epochs on all pairs, so that the stored model has seen the validation phrases too.
    """
    words, groups = group_by_length([pair.phrase for pair in pairs])
    vectors = vectors.whitened(WHITENING)
    spare = spare_phrases(pairs, min(int(VALIDATION_SHARE * len(pairs)), MAX_VALIDATION), seed)
    is_spare = torch.tensor([pair.phrase in spare for pair in pairs])
    training = [group[~is_spare[group.positions]] for group in groups]
    validation = [group[is_spare[group.positions]] for group in groups]

    with torch.random.fork_rng(), progress.step("Training text2node", max_epochs) as advance:
        torch.manual_seed(seed)
        network = ARCHITECTURES[arch](vectors.rows.shape[1], nodes.shape[1])
        learner = _Learner(network, WordTable(vectors, words), pairs, nodes, as_in_paper)
        epochs, stale, best = 0, 0, math.inf
        while epochs < int(max_epochs * (1 - COOLING_SHARE)) and stale < PATIENCE:
            learner.learn(training, 1, 1)
            epochs += 1
            advance(1)
            if spare and learner.steps >= MIN_STEPS:
                loss = learner.total_loss(validation)
                stale = 0 if loss < best * (1 - MIN_GAIN) else stale + 1
                best = min(best, loss)
        cooling = max(1, min(math.ceil(epochs * COOLING_SHARE / (1 - COOLING_SHARE)), max_epochs - epochs))
        for left in range(cooling, 0, -1):
            learner.learn(groups, left / cooling, (left - 1) / cooling)
            advance(1)
        advance(max_epochs - epochs - cooling)
    progress.note(f"text2node trained for {epochs + cooling} epochs on {len(pairs):,} phrases.")
    return network.cpu().eval(), vectors


class _Learner:
    """The network and the loss are on the GPU where there is one. The word table stays in main memory."""

    def __init__(
        self, network: nn.Module, table: WordTable, pairs: Sequence[Pair], nodes: Matrix, as_in_paper: bool
    ) -> None:
        self._device = best_device()
        self._in_bfloat16 = gains_from_bfloat16(self._device)
        self._network, self._table, self._tunes_words = network.to(self._device), table, not as_in_paper
        # Only concepts with a phrase take part: as a mere rival, a concept would be learned as never right.
        named, self._concepts = torch.unique(torch.tensor([p.concept_id for p in pairs]), return_inverse=True)
        targets = torch.from_numpy(nodes)[named].to(self._device)
        self._loss = Regression(targets) if as_in_paper else Softmax(targets)
        self._optimiser = torch.optim.Adam(self._network.parameters(), LEARNING_RATE, fused=True)
        self._batch_size = min(max(len(pairs) // BATCHES_WANTED, MIN_BATCH), MAX_BATCH)
        self.steps = 0

    def learn(self, groups: list[Group], first_pace: float, last_pace: float) -> None:
        """One epoch, at a share of the full rate that goes from `first_pace` to `last_pace`."""
        batches = self._batches(groups)
        for batch, pace in zip(batches, torch.linspace(first_pace, last_pace, len(batches)), strict=True):
            words, places = torch.unique(batch.words, return_inverse=True)
            inputs = self._table.look_up(words).requires_grad_(self._tunes_words)
            phrases = nn.functional.embedding(places, inputs).to(self._device)
            if self._tunes_words:
                phrases = phrases * (torch.rand_like(phrases) >= INPUT_DROPOUT) / (1 - INPUT_DROPOUT)
            self._optimiser.zero_grad()
            # Every phrase weighs the same, also in the short batch of a rare length.
            torch.autograd.backward(self._batch_loss(phrases, batch) / self._batch_size)
            self._optimiser.param_groups[0]["lr"] = LEARNING_RATE * float(pace)
            self._optimiser.step()
            if inputs.grad is not None:
                self._table.descend(words, inputs.grad, float(pace))
            self.steps += 1

    @torch.no_grad()
    def total_loss(self, groups: list[Group]) -> float:
        total = 0.0
        for batch in self._batches(groups):
            phrases = self._table.look_up(batch.words.flatten()).view(*batch.words.shape, -1)
            total += float(self._batch_loss(phrases.to(self._device), batch))
        return total

    def _batch_loss(self, phrases: Tensor, batch: Group) -> Tensor:
        with torch.autocast("cpu", torch.bfloat16, enabled=self._in_bfloat16):
            points = self._network(phrases).float()
            return self._loss(points, self._concepts[batch.positions].to(self._device))

    def _batches(self, groups: list[Group]) -> list[Group]:
        shuffled = (group[torch.randperm(len(group))] for group in groups)
        batches = [batch for group in shuffled for batch in group.batches(self._batch_size)]
        return [batches[number] for number in torch.randperm(len(batches))]

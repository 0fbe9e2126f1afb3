"""The networks that learn from scratch, as systems: their schedules, teacher forcing and greedy decoding."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from morpholens.systems.base import Context, Item
from morpholens.systems.seq2seq.encoding import answer, source_tokens, target_tokens
from morpholens.systems.seq2seq.lstm import AttentionLSTM
from morpholens.systems.seq2seq.training import MOST_UPDATES, Schedule, optimise, repeatable, updates_for
from morpholens.systems.seq2seq.transformer import CopyTransformer
from morpholens.systems.seq2seq.vocabulary import END, START, Vocabulary, padded

BATCH_SIZE = 24
LEARNING_RATE = 8e-3
DECODED_TOGETHER = 128


class Learner(ABC):
    atomic = False

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def build(self) -> CopyTransformer | AttentionLSTM: ...

    @abstractmethod
    def schedule(self, examples: int) -> Schedule: ...

    def fit(self, train: Sequence[Item]) -> None:
        task, device, seed = self.context.task, self.context.device, self.context.seed
        pairs = [(source_tokens(item, task, self.atomic), target_tokens(item, task)) for item in train]
        self.vocabulary = Vocabulary(side for pair in pairs for side in pair)
        sources = [self.vocabulary.encode(source) for source, _ in pairs]
        targets = [self.vocabulary.encode(target) for _, target in pairs]
        self.longest = max(map(len, targets), default=1)

        def loss(batch: list[int]) -> Tensor:
            state = self.network.encode(padded([sources[index] for index in batch], device))
            target = padded([targets[index] for index in batch], device)
            return self.network.loss(self.network.decode(F.pad(target[:, :-1], (1, 0), value=START), state), target)

        with repeatable(seed):
            self.network: Any = self.build().to(device)  # each kind of network has its own kind of state
            lengths = [len(source) + len(target) for source, target in pairs]
            optimise(self.network, loss, lengths, self.schedule(len(train)), seed)

    def predict(self, inputs: Sequence[Item]) -> list[str]:
        task = self.context.task
        sources = [self.vocabulary.encode(source_tokens(item, task, self.atomic)) for item in inputs]
        with repeatable(self.context.seed), torch.inference_mode():
            return [
                answer(self.vocabulary.decode(row), task)
                for start in range(0, len(sources), DECODED_TOGETHER)
                for row in self._greedy(padded(sources[start : start + DECODED_TOGETHER], self.context.device))
            ]

    def _greedy(self, source: Tensor) -> list[list[int]]:
        state = self.network.encode(source)
        written = torch.full_like(source[:, :1], START)
        for _ in range(self.longest + source.size(1)):
            written = torch.cat([written, self.network.decode(written[:, -1:], state).argmax(2)], 1)
            if (written == END).any(1).all():
                break
        return written[:, 1:].tolist()


class TransformerLearner(Learner):
    """`neural-atomic` and `neural-features`. Their schedule is fixed: it depends on the training size alone."""

    def __init__(self, context: Context, atomic: bool) -> None:
        super().__init__(context)
        self.atomic = atomic

    def build(self) -> CopyTransformer:
        return CopyTransformer(self.vocabulary)

    def schedule(self, examples: int) -> Schedule:
        return Schedule(round(30 * examples**0.5), BATCH_SIZE, LEARNING_RATE)


class LSTMLearner(Learner):
    """`lstm` and `lstm-sparse`."""

    def __init__(self, context: Context, sparse: bool) -> None:
        super().__init__(context)
        self.sparse = sparse

    def build(self) -> AttentionLSTM:
        return AttentionLSTM(self.vocabulary, self.sparse)

    def schedule(self, examples: int) -> Schedule:
        return Schedule(updates_for(examples, BATCH_SIZE, MOST_UPDATES[self.context.effort]), BATCH_SIZE, LEARNING_RATE)

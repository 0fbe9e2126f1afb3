"""An LSTM encoder-decoder with attention, by softmax or by sparsemax.

Shapes: B batch, S source length, T target length, D width, V vocabulary.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from morpholens.systems.seq2seq.sparsemax import sparsemax, sparsemax_loss
from morpholens.systems.seq2seq.vocabulary import PAD, Vocabulary

EMBEDDING = 48
WIDTH = 128
MASKED = -1e4  # Finite, because sparsemax sums the scores.


@dataclass
class State:
    padding: Tensor  # B, 1, S
    memory: Tensor  # B, S, D
    summary: Tensor  # B, 1, EMBEDDING
    hidden: tuple[Tensor, Tensor] | None = None


class AttentionLSTM(nn.Module):
    def __init__(self, vocabulary: Vocabulary, sparse: bool) -> None:
        super().__init__()
        self.size, self.sparse = vocabulary.size, sparse
        self.embedding = nn.Embedding(self.size, EMBEDDING, PAD)
        self.rightward = nn.LSTM(EMBEDDING, WIDTH // 2, batch_first=True)
        self.leftward = nn.LSTM(EMBEDDING, WIDTH // 2, batch_first=True)
        self.summarise = nn.Linear(WIDTH, EMBEDDING)
        self.decoder = nn.LSTM(2 * EMBEDDING, WIDTH, batch_first=True)
        self.query = nn.Linear(WIDTH, WIDTH, bias=False)
        self.combine = nn.Linear(2 * WIDTH, WIDTH)
        self.generate = nn.Linear(WIDTH, self.size)

    def embed(self, tokens: Tensor) -> Tensor:
        return self.embedding(tokens.masked_fill(tokens >= self.size, PAD))

    def encode(self, source: Tensor) -> State:
        # Each row is reversed within its own length: packed sequences would miss the fused CPU kernel.
        padding = source == PAD
        lengths = (~padding).sum(1, keepdim=True)
        mirror = (lengths - 1 - torch.arange(source.size(1), device=source.device)) % source.size(1)  # B, S
        rightward, _ = self.rightward(self.embed(source))
        leftward, _ = self.leftward(self.embed(source.gather(1, mirror)))
        memory = torch.cat([rightward, leftward.gather(1, mirror[..., None].expand_as(leftward))], 2)
        mean = (~padding / lengths)[:, None] @ memory  # B, 1, D
        return State(padding[:, None], memory, self.summarise(mean))

    def decode(self, previous: Tensor, state: State) -> Tensor:
        """Scores (B, T, V). Attention follows the recurrence, so a whole target is one call with no loop over time."""
        inputs = torch.cat([self.embed(previous), state.summary.expand(-1, previous.size(1), -1)], 2)
        x, state.hidden = self.decoder(inputs, state.hidden)  # B, T, D
        scores = (self.query(x) @ state.memory.mT).masked_fill(state.padding, MASKED)  # B, T, S
        attention = sparsemax(scores / 4) if self.sparse else scores.softmax(2)
        return self.generate(self.combine(torch.cat([x, attention @ state.memory], 2)).tanh())

    def loss(self, scores: Tensor, target: Tensor) -> Tensor:
        real = target != PAD
        return (sparsemax_loss if self.sparse else F.cross_entropy)(scores[real], target[real])

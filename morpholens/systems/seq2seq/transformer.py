"""A Transformer with one encoder layer, one decoder layer and a copy head.

Shapes: B batch, S source length, T target length, D width, H heads, V vocabulary.
"""

from dataclasses import dataclass, field

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from morpholens.systems.seq2seq.vocabulary import END, PAD, Vocabulary

WIDTH = 64
HEADS = 4
BLANKED = 0.1


@dataclass
class State:
    source: Tensor  # B, S
    memory: Tensor  # B, S, D
    written: int = 0
    cache: dict[nn.Module, Tensor] = field(default_factory=dict)  # keys and values, so that a step costs one token


class Attention(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.query = nn.Linear(WIDTH, WIDTH, bias=False)
        self.key_value = nn.Linear(WIDTH, 2 * WIDTH, bias=False)
        self.out = nn.Linear(WIDTH, WIDTH, bias=False)

    def forward(self, x: Tensor, key_value: Tensor, mask: Tensor | None) -> Tensor:
        query = self.query(x).unflatten(2, (HEADS, -1)).transpose(1, 2)  # B, H, T, D/H
        key, value = key_value.unflatten(2, (2, HEADS, -1)).permute(2, 0, 3, 1, 4)  # B, H, S, D/H
        mixed = F.scaled_dot_product_attention(query, key, value, mask, is_causal=mask is None and x.size(1) > 1)
        return self.out(mixed.transpose(1, 2).flatten(2))


def feed_forward() -> nn.Module:
    return nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH))


class EncoderLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.own, self.feed = Attention(), feed_forward()

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        normed = self.own.norm(x)
        x = x + self.own(normed, self.own.key_value(normed), mask)
        return x + self.feed(x)


class DecoderLayer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.own, self.cross, self.feed = Attention(), Attention(), feed_forward()

    def forward(self, x: Tensor, state: State) -> Tensor:
        normed, cache = self.own.norm(x), state.cache
        if state.written:
            cache[self.own] = torch.cat([cache[self.own], self.own.key_value(normed)], 1)
        else:
            cache[self.own], cache[self.cross] = self.own.key_value(normed), self.cross.key_value(state.memory)
        x = x + self.own(normed, cache[self.own], None)
        x = x + self.cross(self.cross.norm(x), cache[self.cross], (state.source != PAD)[:, None, None])
        return x + self.feed(x)


class CopyTransformer(nn.Module):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.size, self.first_character = vocabulary.size, vocabulary.first_character
        self.embedding = nn.Embedding(self.size, WIDTH, PAD)
        self.neighbour = nn.Linear(WIDTH, WIDTH, bias=False)
        self.encoder, self.decoder = EncoderLayer(), DecoderLayer()
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.generate = nn.Linear(WIDTH, self.size)
        self.point = nn.Linear(WIDTH, WIDTH)
        nn.init.normal_(self.embedding.weight[PAD + 1 :], std=0.5)

    def embed(self, tokens: Tensor) -> Tensor:
        """An unseen character is a blank. Training blanks some others, so that the network learns to copy blanks."""
        blank = tokens >= self.size
        if self.training:
            chance = torch.rand(tokens.shape, device=tokens.device)
            blank = (tokens >= self.first_character) & (chance < BLANKED)
        return self.embedding(tokens.masked_fill(blank, PAD))

    def encode(self, source: Tensor) -> State:
        # Tags have no position, since a bundle is a set. Characters are counted from both ends of the lemma.
        counted = (source >= self.first_character) | (source == END)
        place = counted.cumsum(1)
        places = torch.cat([waves(place), waves(place[:, -1:] - place)], 2)  # B, S, D
        x = self.embed(source)
        # A character also carries its left neighbour, so that one layer can find the character to copy next.
        before = F.pad((x * counted[..., None])[:, :-1], (0, 0, 1, 0))
        x = x + (places + self.neighbour(before)) * counted[..., None]
        return State(source, self.encoder_norm(self.encoder(x, (source != PAD)[:, None, None])))

    def decode(self, previous: Tensor, state: State) -> Tensor:
        """Probabilities (B, T, V and the unseen characters), for a whole target or for one more token."""
        place = torch.arange(previous.size(1), device=previous.device) + state.written + 1
        x = self.embed(previous) + F.pad(waves(place), (0, WIDTH // 2))
        x = self.decoder_norm(self.decoder(x, state))  # B, T, D
        state.written += previous.size(1)

        # One softmax covers writing each token and copying each character of the lemma.
        pointed = self.point(x) @ state.memory.mT / WIDTH**0.5  # B, T, S
        pointed = pointed.masked_fill((state.source < self.first_character)[:, None], -torch.inf)
        written, copied = torch.cat([self.generate(x), pointed], 2).softmax(2).split([self.size, pointed.size(2)], 2)
        written = F.pad(written, (0, max(int(state.source.max()) + 1 - self.size, 0)))
        return written.scatter_add(2, state.source[:, None].expand_as(copied), copied)

    @staticmethod
    def loss(probabilities: Tensor, target: Tensor) -> Tensor:
        return -(probabilities.gather(2, target[..., None])[target != PAD] + 1e-9).log().mean()


def waves(place: Tensor) -> Tensor:
    """Sinusoids of width D/2, with wavelengths that suit words."""
    angles = place[..., None] * torch.logspace(0.3, -1.3, WIDTH // 4, device=place.device)
    return torch.cat([angles.sin(), angles.cos()], -1)

"""A transducer: at each step it writes a character, or copies one from near its pointer into the source.

Copying from beyond the pointer deletes what lies between. A character's probability is the sum over the actions
that produce it, so the network defines the probability of an output, not of one script of edits.
"""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from morpholens.systems.lens.pointer import LONGEST_RUN
from morpholens.systems.lens.settings import Settings
from morpholens.systems.lens.vocabulary import FIRST_CHARACTER, FIRST_FEATURE, PAD, UNKNOWN, Vocabulary

BEHIND, AHEAD = 4, 7  # distances from the pointer are told apart this far
OFFSETS = BEHIND + 1 + AHEAD
HEADS = 4
NEVER = -1e4

State = tuple[Tensor, Tensor]
Dropout = Callable[[Tensor], Tensor]


class Memory(NamedTuple):
    """What the decoder reads. B is the batch, S the source, F the features, T the target and W the width."""

    states: Tensor  # [B, S, W]
    source_mask: Tensor  # [B, 1, S], added to scores
    bundle: Tensor  # [B, 1, W]
    feature_keys: Tensor  # [B, HEADS, F, W / HEADS]
    feature_values: Tensor  # likewise
    feature_mask: Tensor  # [B, 1, 1, F]

    def take(self, rows: Tensor) -> "Memory":
        return Memory(*(field.index_select(0, rows) for field in self))


def _unchanged(values: Tensor) -> Tensor:
    return values


class Network(nn.Module):
    def __init__(self, vocabulary: Vocabulary, settings: Settings) -> None:
        super().__init__()
        width, hidden = settings.width, settings.hidden
        self.alphabet = FIRST_CHARACTER + len(vocabulary.characters)
        self.characters = nn.Embedding(self.alphabet, width // 2)
        self.features = nn.Embedding(FIRST_FEATURE + len(vocabulary.features), 3 * width)
        self.brief = nn.Linear(width, width // 2)
        self.rightward = nn.LSTM(width // 2, width // 2, batch_first=True)
        self.leftward = nn.LSTM(width // 2, width // 2, batch_first=True)
        self.written = nn.Embedding(self.alphabet, width)
        self.run = nn.Embedding(LONGEST_RUN + 1, width)
        self.decoder = nn.LSTM(width, hidden, batch_first=True)
        self.query = nn.Linear(hidden, 2 * width + OFFSETS + LONGEST_RUN + 1)
        self.mix = nn.Linear(hidden + 3 * width, 2 * width)
        self.action = nn.Linear(2 * width, self.alphabet + width + OFFSETS + LONGEST_RUN + 1)
        for table in (self.features, self.written, self.run):
            nn.init.normal_(table.weight, std=0.3)

    def encode(self, source: Tensor, features: Tensor, drop: Dropout = _unchanged) -> Memory:
        absent = features == PAD
        summands, keys, values = self.features(features).chunk(3, dim=2)
        bundle = (summands * ~absent[:, :, None]).sum(1, keepdim=True)

        characters = drop(self.characters(self._known(source))) + self.brief(bundle)
        # Each row is reversed within its own length: packed sequences would leave the fused LSTM kernel.
        lengths = (source != PAD).sum(1, keepdim=True)
        mirror = (lengths - 1 - torch.arange(source.shape[1], device=source.device)) % source.shape[1]
        leftward = _pick(self.leftward(_pick(characters, mirror))[0], mirror)
        states = drop(torch.cat([self.rightward(characters)[0], leftward], dim=2))
        source_mask, feature_mask = (source == PAD)[:, None] * NEVER, absent[:, None, None] * NEVER
        return Memory(states.float(), source_mask, bundle, _heads(keys.float()), _heads(values.float()), feature_mask)

    def decode(
        self,
        memory: Memory,
        previous: Tensor,  # [B, T] the last character written
        position: Tensor,  # [B, T] of the pointer
        runs: Tensor,  # [B, T, S]
        state: State | None = None,
        drop: Dropout = _unchanged,
    ) -> tuple[Tensor, State]:
        """Log probabilities [B, T, alphabet + S] of writing each character and of copying each source character."""
        width = memory.states.shape[2]
        places = torch.arange(runs.shape[2], device=runs.device)
        offsets = (places - position[:, :, None]).clamp(-BEHIND, AHEAD) + BEHIND  # [B, T, S]

        def source_scores(query: Tensor) -> Tensor:
            content = query[:, :, :width] @ memory.states.mT * width**-0.5
            by_offset, by_run = query[:, :, width:].split([OFFSETS, LONGEST_RUN + 1], dim=2)
            return content + by_offset.gather(2, offsets) + by_run.gather(2, runs) + memory.source_mask

        here = _pick(memory.states, position).to(memory.bundle.dtype)  # [B, T, W]
        run = self.run(runs.gather(2, position[:, :, None])[:, :, 0])
        hidden, state = self.decoder(drop(self.written(self._known(previous)) + run + memory.bundle) + here, state)

        queries = self.query(hidden).float()
        feature_query, source_query = queries.split([width, queries.shape[2] - width], dim=2)
        feature_scores = _heads(feature_query) @ memory.feature_keys.mT + memory.feature_mask
        weights = feature_scores.softmax(3)
        wanted = (weights @ memory.feature_values).transpose(1, 2).flatten(2)  # [B, T, W]
        seen = source_scores(source_query).softmax(2) @ memory.states  # [B, T, W]

        mixed = self.mix(torch.cat([drop(hidden), wanted.to(here), seen.to(here), here], dim=2))
        actions = self.action(drop(functional.relu(mixed))).float()
        writing, copying = actions.split([self.alphabet, actions.shape[2] - self.alphabet], dim=2)
        return torch.cat([writing, source_scores(copying)], dim=2).log_softmax(2), state

    def likelihood(self, actions: Tensor, source: Tensor, target: Tensor) -> Tensor:
        """[B, T] the log probability of each target character, and 0 at padding."""
        writing = torch.arange(self.alphabet, device=source.device).expand(len(source), -1)
        produces = torch.cat([writing, source], dim=1)[:, None] == target[:, :, None]
        return ((actions.clamp(min=-30).exp() * produces).sum(2) + 1e-12).log() * (target != PAD)

    def _known(self, characters: Tensor) -> Tensor:
        return characters.masked_fill(characters >= self.alphabet, UNKNOWN)


def _pick(states: Tensor, places: Tensor) -> Tensor:
    """states [B, S, W] at places [B, T]."""
    rows = places + states.shape[1] * torch.arange(len(states), device=places.device)[:, None]
    return functional.embedding(rows, states.flatten(0, 1))


def _heads(values: Tensor) -> Tensor:
    return values.unflatten(2, (HEADS, -1)).transpose(1, 2)

"""Training one network. All randomness comes from its own seed, so several can train at once."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

import torch
from torch import Tensor

from morpholens.systems.lens.batches import Batch, batches
from morpholens.systems.lens.network import Network
from morpholens.systems.lens.optimiser import Optimiser
from morpholens.systems.lens.settings import Settings
from morpholens.systems.lens.stems import StemInventor
from morpholens.systems.lens.vocabulary import END, PAD, UNKNOWN, Example, Vocabulary, rounded

BATCHES_SORTED_TOGETHER = 32
WARM_UP = 0.05


class PooledDropout:
    """Dropout that cuts its masks from one long one, as drawing them costs as much as the layers do."""

    def __init__(self, rate: float, like: Tensor, chance: random.Random) -> None:
        generator = torch.Generator().manual_seed(chance.getrandbits(32))
        self.pool = ((torch.rand(1 << 19, generator=generator) >= rate) / (1 - rate)).to(like)
        self.chance = chance

    def __call__(self, values: Tensor) -> Tensor:
        while len(self.pool) < 2 * values.numel():
            self.pool = self.pool.repeat(2)
        start = self.chance.randrange(len(self.pool) - values.numel())
        return values * self.pool[start : start + values.numel()].view(values.shape)


def train(network: Network, stream: Iterator[Batch], settings: Settings, seed: int, device: str) -> None:
    chance, generator = random.Random(seed), torch.Generator().manual_seed(seed)
    optimiser = Optimiser(network, settings.weight_decay)
    drop = PooledDropout(settings.dropout, optimiser.weights[0], chance)

    def partly_hidden(characters: Tensor) -> Tensor:
        chosen = torch.rand(characters.shape, generator=generator).to(device) < settings.character_dropout
        return characters.masked_fill(chosen & (characters > END), UNKNOWN)

    for update, batch in enumerate(islice(stream, settings.updates)):
        memory = network.encode(partly_hidden(batch.source), batch.features, drop)
        actions, _ = network.decode(memory, partly_hidden(batch.previous), batch.position, batch.runs, drop=drop)
        spread = actions[:, :, : network.alphabet].mean(2) * (batch.target != PAD)
        loss = -(network.likelihood(actions, batch.source, batch.target) + settings.smoothing * spread).sum()

        progress = (update + 0.5) / settings.updates
        optimiser.step(
            loss / settings.batch, settings.learning_rate * min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP))
        )
    optimiser.finish()


def endless_batches(
    examples: Sequence[Example],
    inventor: StemInventor,
    vocabulary: Vocabulary,
    settings: Settings,
    backward: bool,
    seed: int,
    device: str,
) -> Iterator[Batch]:
    chance = random.Random(seed)

    def shuffled() -> Iterator[Example]:
        while True:
            for example in chance.sample(examples, len(examples)):
                varied = inventor.vary(example, chance) if chance.random() < settings.invented else example
                yield mirrored(varied) if backward else varied

    stream = shuffled()
    while True:
        drawn = sorted(
            islice(stream, settings.batch * BATCHES_SORTED_TOGETHER),
            key=lambda e: (rounded(len(e.target) + 1) // 4, len(e.source)),
        )
        ready = list(batches(drawn, vocabulary, settings.batch, device))
        yield from chance.sample(ready, len(ready))


def mirrored(example: Example) -> Example:
    return Example(example.source[::-1], example.features, example.target[::-1])

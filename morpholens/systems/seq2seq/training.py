"""The one training loop: AdamW, a short warm-up, then linear decay. No development set is read."""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor, nn

MOST_UPDATES = {"low": 1000, "normal": 4000, "high": 16000}  # by effort, for the clause paper's models
WARM_UP = 0.1
BATCHES_SORTED_TOGETHER = 4


class Schedule(NamedTuple):
    updates: int
    batch_size: int
    learning_rate: float
    weight_decay: float = 0.1


def updates_for(examples: int, batch_size: int, most: int) -> int:
    """The clause paper's 50 epochs, or `most` updates if that is fewer. A small file still gets a few hundred."""
    return min(max(50 * examples // batch_size, 300), most)


@contextmanager
def repeatable(seed: int) -> Iterator[None]:
    """Seed torch and hold it to one thread, since the order of a sum depends on the number of threads."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(devices=range(torch.cuda.device_count())):
            torch.manual_seed(seed)
            yield
    finally:
        torch.set_num_threads(threads)


def optimise(
    network: nn.Module, loss: Callable[[list[int]], Tensor], lengths: Sequence[int], schedule: Schedule, seed: int
) -> None:
    """Train on examples of these lengths. `loss` is given the indices of a batch."""
    weights = list(network.parameters())
    optimiser = torch.optim.AdamW(weights, betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True)
    network.train()
    for update, batch in enumerate(islice(_batches(lengths, schedule.batch_size, seed), schedule.updates)):
        done = (update + 0.5) / schedule.updates
        optimiser.param_groups[0]["lr"] = schedule.learning_rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        optimiser.zero_grad()
        loss(batch).backward()
        nn.utils.clip_grad_norm_(weights, 1.0, foreach=True)
        optimiser.step()
    network.eval()


def _batches(lengths: Sequence[int], size: int, seed: int) -> Iterator[list[int]]:
    """Epoch after epoch. A batch holds examples of like length, so that little of it is padding."""
    chance, pool = random.Random(seed), size * BATCHES_SORTED_TOGETHER
    waiting: list[int] = []
    while lengths:
        while len(waiting) < pool:
            waiting += chance.sample(range(len(lengths)), len(lengths))
        taken, waiting = sorted(waiting[:pool], key=lengths.__getitem__), waiting[pool:]
        for start in chance.sample(range(0, pool, size), BATCHES_SORTED_TOGETHER):
            yield taken[start : start + size]

"""Several networks that propose outputs and score each other's. It maps any string and features to a string."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np
import torch

from morpholens.systems.lens.network import Network
from morpholens.systems.lens.search import ITEMS_AT_ONCE, beam_search, log_probabilities
from morpholens.systems.lens.settings import Settings
from morpholens.systems.lens.stems import StemInventor
from morpholens.systems.lens.training import endless_batches, mirrored, train
from morpholens.systems.lens.vocabulary import Example, Vocabulary

SPARE_GROWTH = 8
PROPOSERS = 4

Result = TypeVar("Result")
_global_generator = threading.Lock()


class Member(NamedTuple):
    network: Network
    backward: bool  # reads and writes from the right
    seed: int


class Candidates(NamedTuple):
    outputs: list[str]
    log_probabilities: np.ndarray  # [outputs, members]


class Ensemble:
    def __init__(self, vocabulary: Vocabulary, settings: Settings, growth: int, seed: int, device: str) -> None:
        self.vocabulary, self.settings, self.growth, self.device = vocabulary, settings, growth, device
        self.members = []
        for index in range(settings.members):
            own_seed = (seed * 1000 + index) % 2**32
            with _global_generator, torch.random.fork_rng(devices=[]):
                torch.default_generator.manual_seed(own_seed)
                network = Network(vocabulary, settings).to(device)
            self.members.append(Member(network, settings.both_directions and index % 2 == 1, own_seed))

    @classmethod
    def trained(cls, examples: Sequence[Example], settings: Settings, seed: int, device: str) -> "Ensemble":
        examples = sorted(examples)  # so that the order of a file changes nothing
        growth = max(0, *(len(example.target) - len(example.source) for example in examples)) + SPARE_GROWTH
        ensemble = cls(Vocabulary.of(examples), settings, growth, seed, device)
        inventor = StemInventor(examples)

        def fit(member: Member) -> None:
            stream = endless_batches(
                examples, inventor, ensemble.vocabulary, settings, member.backward, member.seed, device
            )
            train(member.network, stream, settings, member.seed, device)

        _each(fit, ensemble.members)
        return ensemble

    def candidates(self, inputs: Sequence[Example], suggested: Sequence[Sequence[str]] = ()) -> list[Candidates]:
        """For each input, the members' likeliest outputs and any that are suggested, scored by every member."""
        suggested = suggested or [()] * len(inputs)
        vocabulary = self.vocabulary.extended(
            [*(example.source for example in inputs), *(output for outputs in suggested for output in outputs)]
        )
        found = _each(lambda member: self._search(member, vocabulary, inputs), self.members[:PROPOSERS])
        pools = [sorted(set(extra).union(*proposed)) for extra, *proposed in zip(suggested, *found, strict=True)]
        pairs = [
            example._replace(target=output) for example, pool in zip(inputs, pools, strict=True) for output in pool
        ]

        def score(member: Member) -> np.ndarray:
            oriented = list(map(mirrored, pairs)) if member.backward else pairs
            return log_probabilities(member.network, vocabulary, oriented, self.device)

        scores = np.split(np.column_stack(_each(score, self.members)), np.cumsum([len(pool) for pool in pools]))
        return list(map(Candidates, pools, scores))

    def _search(self, member: Member, vocabulary: Vocabulary, inputs: Sequence[Example]) -> list[list[str]]:
        order = sorted(range(len(inputs)), key=lambda i: len(inputs[i].source))
        outputs: list[list[str]] = [[] for _ in inputs]
        for start in range(0, len(order), ITEMS_AT_ONCE):
            chunk = order[start : start + ITEMS_AT_ONCE]
            oriented = [mirrored(inputs[i]) if member.backward else inputs[i] for i in chunk]
            found = beam_search(member.network, vocabulary, oriented, self.settings.beam, self.growth, self.device)
            for i, scores in zip(chunk, found, strict=True):
                best = sorted(scores, key=scores.__getitem__, reverse=True)[: self.settings.beam]
                outputs[i] = [output[::-1] for output in best] if member.backward else best
        return outputs


def _each(work: Callable[[Member], Result], members: Sequence[Member]) -> list[Result]:
    """One core for each member: sums are then added in the same order however many cores there are."""
    cores = torch.get_num_threads()

    def prepare_thread() -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)

    pool = ThreadPoolExecutor(cores, initializer=prepare_thread)
    try:
        return list(pool.map(work, members))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        torch.set_num_threads(cores)

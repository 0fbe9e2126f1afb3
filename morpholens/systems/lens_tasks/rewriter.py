"""The word-level ensemble as the other tasks use it: it proposes strings, and scores given ones."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.special import softmax

from morpholens.systems.base import Context, Prediction
from morpholens.systems.lens.ensemble import Ensemble
from morpholens.systems.lens.search import log_probabilities
from morpholens.systems.lens.settings import Settings
from morpholens.systems.lens.training import mirrored
from morpholens.systems.lens.vocabulary import Example
from morpholens.systems.seq2seq.training import updates_for
from morpholens.text.bundles import features, parse

SETTINGS = Settings(weight_decay=0.1, dropout=0.2, invented=0.15, smoothing=0.02)
MEMBERS_AND_UPDATES = {"low": (1, 1000), "normal": (4, 2400), "high": (8, 4000)}
ALTERNATIVES = 3


class Rewriter:
    def __init__(self, examples: Sequence[Example], context: Context, share: float = 1) -> None:
        """`share` is the part of the effort's networks that it gets."""
        members, most = MEMBERS_AND_UPDATES[context.effort]
        updates = updates_for(len(examples), SETTINGS.batch, most)
        settings = SETTINGS._replace(members=max(round(share * members), 1), updates=updates)
        self.ensemble = Ensemble.trained(examples, settings, context.seed, context.device)

    def propose(self, inputs: Sequence[Example]) -> list[dict[str, float]]:
        """For each input, likely outputs with their log probabilities."""
        return [
            dict(zip(found.outputs, found.log_probabilities.mean(1).tolist(), strict=True))
            for found in self.ensemble.candidates(inputs)
        ]

    def score(self, examples: Sequence[Example]) -> list[float]:
        vocabulary = self.ensemble.vocabulary.extended(example.source + example.target for example in examples)
        oriented = {False: examples, True: list(map(mirrored, examples))}
        scores = [
            log_probabilities(member.network, vocabulary, oriented[member.backward], self.ensemble.device)
            for member in self.ensemble.members
        ]
        return np.mean(scores, axis=0).tolist()


def clause_features(bundle: str) -> tuple[str, ...]:
    """The features, each argument as a whole, and the order of the arguments, which the clause follows."""
    arguments = [feature for feature in parse(bundle) if feature.inner]
    order = (f"{first.tag} before {second.tag}" for first, second in pairwise(arguments))
    return tuple(dict.fromkeys([*features(bundle), *map(str, arguments), *order]))


def source_features(bundle: str) -> list[str]:
    return [f"from {feature}" for feature in features(bundle)]


def best_of(scores: dict[str, float]) -> Prediction:
    """The confidence is the answer's share of the probability of all candidates."""
    shares = zip(scores, softmax(list(scores.values())).tolist(), strict=True)
    (answer, confidence), *others = sorted(shares, key=lambda pair: -pair[1])
    return Prediction(answer, confidence, tuple(others[:ALTERNATIVES]))

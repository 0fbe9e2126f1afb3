"""The system itself: networks and rules propose forms, and one ranking chooses among them."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from morpholens.systems.base import Context, Item, Prediction
from morpholens.systems.lens.ensemble import Ensemble
from morpholens.systems.lens.settings import Settings
from morpholens.systems.lens.vocabulary import Example
from morpholens.text.bundles import features
from morpholens.text.strings import normal


class Lens:
    def __init__(self, context: Context, **options: Any) -> None:
        self.context = context
        self.settings = Settings(updates=600, width=64, learning_rate=1e-2)._replace(**options)

    def fit(self, train: Sequence[Item]) -> None:
        self.ensemble = Ensemble.trained(
            list(map(_example, train)), self.settings, self.context.seed, self.context.device
        )

    def predict(self, inputs: Sequence[Item]) -> list[Prediction]:
        predictions = []
        for outputs, scores in self.ensemble.candidates(list(map(_example, inputs))):
            shares = np.exp(scores).mean(axis=1)
            ranked = [(normal(outputs[i]), float(shares[i])) for i in np.argsort(-shares)]
            predictions.append(Prediction(*ranked[0], tuple(ranked[1:5])))
        return predictions


def _example(item: Item) -> Example:
    parts = (
        part for name in features(item.bundle) for part in [name, *([] if "(" in name else re.split("[+/]", name))]
    )
    return Example(
        unicodedata.normalize("NFD", item.lemma), tuple(dict.fromkeys(parts)), unicodedata.normalize("NFD", item.form)
    )

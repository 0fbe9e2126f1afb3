"""Strings and features as arrays of numbers."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

PAD, END, UNKNOWN = 0, 1, 2
FIRST_CHARACTER = 3
ALWAYS = 1  # a feature that every example has, so that attention can rest on nothing
FIRST_FEATURE = 2


def rounded(length: int) -> int:
    """Arrays come in few shapes, because the fast kernels are compiled anew for each."""
    step = 2 if length <= 16 else 4 if length <= 40 else 8
    return -(-length // step) * step


class Example(NamedTuple):
    source: str
    features: tuple[str, ...]
    target: str = ""


class Vocabulary:
    def __init__(self, characters: Iterable[str], features: Iterable[str]) -> None:
        self.characters = list(dict.fromkeys(characters))
        self.features = list(features)
        self._character_ids = {character: i for i, character in enumerate(self.characters, FIRST_CHARACTER)}
        self._feature_ids = {feature: i for i, feature in enumerate(self.features, FIRST_FEATURE)}

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Vocabulary":
        characters = set("".join(example.source + example.target for example in examples))
        return cls(sorted(characters), sorted({feature for example in examples for feature in example.features}))

    def extended(self, texts: Iterable[str]) -> "Vocabulary":
        """With numbers for new characters too. A network reads them all as unknown, but can copy each."""
        return Vocabulary([*self.characters, *sorted(set("".join(texts)))], self.features)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """[texts, longest + 1]: each text, then END, then padding."""
        lengths = np.array([len(text) for text in texts])
        ids = np.zeros((len(texts), rounded(lengths.max() + 1)), np.int64)
        ids[np.arange(ids.shape[1]) < lengths[:, None]] = list(map(self._character_ids.__getitem__, "".join(texts)))
        ids[np.arange(len(texts)), lengths] = END
        return ids

    def decode(self, ids: Iterable[int]) -> str:
        return "".join(self.characters[i - FIRST_CHARACTER] for i in ids if i >= FIRST_CHARACTER)

    def encode_features(self, bundles: Sequence[tuple[str, ...]]) -> np.ndarray:
        """[bundles, most features + 1], without the features that training lacked."""
        rows = {bundle: row for row, bundle in enumerate(dict.fromkeys(bundles))}
        ids = np.zeros((len(rows), max(map(len, rows)) + 1), np.int64)
        for bundle, row in rows.items():
            known = [ALWAYS, *sorted(self._feature_ids[name] for name in bundle if name in self._feature_ids)]
            ids[row, : len(known)] = known
        return ids[[rows[bundle] for bundle in bundles]]

"""Invented stems, which teach a network that affixes do not depend on the particular word."""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import Levenshtein
import numpy as np

from morpholens.systems.lens.vocabulary import Example
from morpholens.text.strings import shared_stretch


def vowels(words: Sequence[str]) -> set[str]:
    """Sukhotin's method: vowels are the letters that stand beside the others more than beside each other."""
    letters = sorted(set("".join(words)))
    index = {letter: i for i, letter in enumerate(letters)}
    beside = np.zeros((len(letters), len(letters)))
    for (first, second), count in Counter(pair for word in words for pair in pairwise(word)).items():
        if first != second:
            beside[index[first], index[second]] += count
    beside += beside.T
    surplus, found = beside.sum(axis=1), set()
    while letters and surplus.max() > 0:
        vowel = int(surplus.argmax())
        found.add(letters[vowel])
        surplus -= 2 * beside[vowel]
        surplus[vowel] = -np.inf
    return found


class StemInventor:
    def __init__(self, examples: Sequence[Example], x: str) -> None:
        self.x = x.split("+")
        self.sources = list(dict.fromkeys(example.source for example in examples))
        self.vowels = vowels(self.sources)
        self.consonants = [c for c in "".join(self.sources) if c.isalpha() and c not in self.vowels]
        self.is_consonant = set(self.consonants)
        self.cache: dict = {}

    def vary(self, example: Example, chance: random.Random) -> Example:
        if "cons" in self.x or ("both" in self.x and chance.random() < 0.5):
            return self.consonant(example, chance)
        source, features, target = example
        if example not in self.cache:
            self.cache[example] = shared_stretch(source, target)
        i, j, n = self.cache[example]
        keep = 2 if "k2" in self.x else 4 if "k4" in self.x else 3
        if n <= keep:
            return self.consonant(example, chance) if "both" in self.x else example
        cut = chance.randint(1, n - keep)
        other = chance.choice(self.sources)
        new = other[: chance.randint(1, max(1, len(other) - keep))]
        return Example(source[:i] + new + source[i + cut :], features, target[:j] + new + target[j + cut :])

    def consonant(self, example: Example, chance: random.Random) -> Example:
        source, features, target = example
        key = source, target
        if key not in self.cache:
            pairs = [
                (b.a + k, b.b + k)
                for b in Levenshtein.matching_blocks(Levenshtein.opcodes(source, target), source, target)
                for k in range(b.size)
            ]
            self.cache[key] = [(i, j) for i, j in pairs[:-2] if source[i] in self.is_consonant]
        s, t = list(source), list(target)
        for i, j in self.cache[key]:
            if chance.random() < 0.6:
                s[i] = t[j] = chance.choice(self.consonants)
        return Example("".join(s), features, "".join(t))

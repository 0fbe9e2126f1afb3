"""Invented stems, which teach a network that affixes do not depend on the particular word."""

import random
from collections.abc import Sequence

from morpholens.systems.analogy import rule_between
from morpholens.systems.lens.vocabulary import Example

KEPT = 3  # the stem's last characters stay, as they are what most often chooses the ending


class StemInventor:
    def __init__(self, examples: Sequence[Example]) -> None:
        self.sources = list(dict.fromkeys(example.source for example in examples))

    def vary(self, example: Example, chance: random.Random) -> Example:
        """The example with the beginning of its stem taken from another word."""
        source, features, target = example
        rule = rule_between(source, target)
        stem = source[len(rule.old_start) : len(source) - len(rule.old_end)]
        if len(stem) <= KEPT:
            return example
        other = chance.choice(self.sources)
        stem = other[: chance.randint(1, max(1, len(other) - KEPT))] + stem[chance.randint(1, len(stem) - KEPT) :]
        return Example(rule.old_start + stem + rule.old_end, features, rule.new_start + stem + rule.new_end)

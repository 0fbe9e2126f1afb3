"""Edit rules, and choosing among them by the nearest ending."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from morpholens.text.strings import shared_stretch

LONGEST_CONTEXT = 12


class Rule(NamedTuple):
    """Replace what stands before and after the stretch that two words share."""

    old_start: str
    new_start: str
    old_end: str
    new_end: str

    def fits(self, word: str) -> bool:
        long_enough = len(word) >= len(self.old_start) + len(self.old_end)
        return long_enough and word.startswith(self.old_start) and word.endswith(self.old_end)

    def apply(self, word: str) -> str:
        return self.new_start + word[len(self.old_start) : len(word) - len(self.old_end)] + self.new_end


@lru_cache(maxsize=1 << 16)
def rule_between(source: str, target: str) -> Rule:
    in_source, in_target, length = shared_stretch(source, target)
    return Rule(source[:in_source], target[:in_target], source[in_source + length :], target[in_target + length :])


class Guess(NamedTuple):
    """Guesses sort by how well they are supported."""

    shared_ending: int
    votes: int
    form: str


class Analogy:
    """Rewrites a word as the examples that share its longest ending were rewritten."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self._rules: defaultdict[str, list[Rule]] = defaultdict(list)
        self._ranked: dict[str, list[tuple[Rule, int]]] = {}
        for source, target in pairs:
            rule = rule_between(source, target)
            for length in range(min(len(source), LONGEST_CONTEXT) + 1):
                self._rules[source[len(source) - length :]].append(rule)

    def guess(self, word: str) -> Guess | None:
        for length in range(min(len(word), LONGEST_CONTEXT), -1, -1):
            if (ending := word[len(word) - length :]) in self._rules:
                if ending not in self._ranked:  # few endings are ever asked for, so they are counted on demand
                    self._ranked[ending] = Counter(self._rules[ending]).most_common()
                for rule, votes in self._ranked[ending]:
                    if rule.fits(word):
                        return Guess(length, votes, rule.apply(word))
        return None

"""How one cell follows from another, as seen in every lemma but the one that asks."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from morpholens.lexicon.audit.edits import Rule, apply_rule, rule_between

# The forms of one cell, by lemma.
Column = Mapping[str, Sequence[str]]

LONGEST_ENDING = 16
NEIGHBOURS = 4
# The estimate from a shorter ending counts as this many examples beside those that share a longer one.
BACKOFF = 2.0


class Analogy:
    """Examples are sorted by their ending, so those that end like a given word are one stretch of the list.

    `mirrored` reads every word backwards, which suits a language that inflects at the front.
    """

    def __init__(self, sources: Column, targets: Column, mirrored: bool) -> None:
        self._step = step = -1 if mirrored else 1
        examples = sorted(
            (source[::-step], lemma) for lemma in sources.keys() & targets.keys() for source in sources[lemma]
        )
        self._endings = [ending for ending, _ in examples]
        self._rules: list[list[Rule]] = []
        self._places_of_lemma: dict[str, list[int]] = defaultdict(list)
        self._places_of_rule: dict[Rule, list[int]] = defaultdict(list)
        for place, (ending, lemma) in enumerate(examples):
            source = ending[::-1]
            rules = [rule_between(source, target[::step]) for target in targets[lemma]]
            self._rules.append(rules)
            self._places_of_lemma[lemma].append(place)
            for rule in rules:
                self._places_of_rule[rule].append(place)
        self._unique = sum(len(places) == 1 for places in self._places_of_rule.values())
        self._examples = sum(map(len, self._rules))

    def irregularity(self, lemma: str) -> float:
        """The share of the other lemmas' rules that occur once: Good and Turing's chance of meeting a new one."""
        own = Counter(rule for place in self._places_of_lemma[lemma] for rule in self._rules[place])
        totals = {rule: len(self._places_of_rule[rule]) for rule in own}
        unique = self._unique + sum((totals[rule] - own[rule] == 1) - (totals[rule] == 1) for rule in own)
        return (unique + 1) / (self._examples - own.total() + 2)

    def support(self, lemma: str, source: str, form: str) -> float:
        """The chance that `form` goes with `source`, going by the other lemmas."""
        own = self._places_of_lemma[lemma]
        return self._chance(rule_between(source[:: self._step], form[:: self._step]), self._stretches(source, own), own)

    def predictions(self, lemma: str, source: str) -> dict[str, float]:
        """The forms that the lemmas with the most similar sources suggest, each with its chance."""
        own = self._places_of_lemma[lemma]
        stretches = self._stretches(source, own)
        middle = bisect_left(self._endings, source[:: -self._step])
        reach = NEIGHBOURS + len(own)
        before = [place for place in range(max(middle - reach, 0), middle) if place not in own][-NEIGHBOURS:]
        after = [place for place in range(middle, min(middle + reach, len(self._rules))) if place not in own][
            :NEIGHBOURS
        ]
        chances: dict[str, float] = defaultdict(float)
        for rule in dict.fromkeys(rule for place in before + after for rule in self._rules[place]):
            if form := apply_rule(rule, source[:: self._step]):
                form = form[:: self._step]
                chances[form] = min(chances[form] + self._chance(rule, stretches, own), 1.0)
        return chances

    def _stretches(self, source: str, own: list[int]) -> list[tuple[int, int, int]]:
        """Ever narrower stretches of examples that end like `source`: start, stop, and how many are of other lemmas."""
        ending = source[:: -self._step]
        start, stop = 0, len(self._endings)
        stretches: list[tuple[int, int, int]] = []
        for length in range(min(len(ending), LONGEST_ENDING) + 1):
            start = bisect_left(self._endings, ending[:length], start, stop)
            stop = bisect_left(self._endings, ending[:length] + "\U0010ffff", start, stop)
            others = stop - start - _within(own, start, stop)
            if not others:
                break
            if not stretches or others < stretches[-1][2]:
                stretches.append((start, stop, others))
        return stretches

    def _chance(self, rule: Rule, stretches: list[tuple[int, int, int]], own: list[int]) -> float:
        places = self._places_of_rule.get(rule, [])
        own = [place for place in own if rule in self._rules[place]]
        chance, weight = 0.0, 1.0
        for start, stop, others in stretches:
            chance = (_within(places, start, stop) - _within(own, start, stop) + weight * chance) / (others + weight)
            weight = BACKOFF
        return chance


def _within(places: list[int], start: int, stop: int) -> int:
    return bisect_left(places, stop) - bisect_left(places, start)

"""What the training examples themselves say about a candidate form, apart from any network."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from morpholens.systems.analogy import Rule, rule_between
from morpholens.systems.lens.settings import USUAL_SIZE
from morpholens.systems.lens.vocabulary import Example
from morpholens.text.strings import shared_stretch

Cell = frozenset[str]

LONGEST_ENDING = 6
MOST_PAIRS = 1000
NEAREST_KNOWN_CELLS = 12
NEAREST_CELLS = 3
MOST_RELATIVES = 50
MOST_COUNTED = 30_000


class Opinions(NamedTuple):
    """Forms that rules give for one input, each with its support."""

    from_lemma: dict[str, float]
    from_cells: dict[str, float]
    from_neighbours: dict[str, float]

    def suggestions(self) -> list[str]:
        return [max(forms, key=forms.__getitem__) for forms in self if forms]


class Cues(NamedTuple):
    """What bears on one candidate form."""

    rule: float  # support from this cell's rules
    rule_with_scarce_data: float
    known_cell_rule: float  # support from rules that start at the lemma's known forms
    neighbour_rule: float  # how much it looks like the form of a near cell instead
    is_lemma: float
    is_stored: float
    fills_other_cell: float
    known_stem: float  # how much further it follows a known form than it follows the lemma
    lemma_kept: float
    length: float
    new_trigrams: float
    affixes_seen: float
    affixes_count: float
    affixes_cells: float
    affixes_likeness: float  # of this cell to the nearest that has these affixes


class RuleModel:
    """The probability of each rewriting of a word, trusting longer endings more (Witten-Bell smoothing)."""

    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        self.rules: defaultdict[str, Counter[Rule]] = defaultdict(Counter)
        for source, target in pairs:
            rule = rule_between(source, target)
            for ending in _endings(source):
                if len(ending) >= min(len(rule.old_end), LONGEST_ENDING):
                    self.rules[ending][rule] += 1

    def forms(self, word: str) -> dict[str, float]:
        forms: defaultdict[str, float] = defaultdict(float)
        left = 1.0
        for ending in reversed(_endings(word)):
            fitting = [(rule, count) for rule, count in self.rules.get(ending, {}).items() if rule.fits(word)]
            total = sum(count + 1 for _, count in fitting)
            for rule, count in fitting:
                forms[rule.apply(word)] += left * count / total
            if fitting:
                left *= len(fitting) / total
        return forms


def _endings(word: str) -> list[str]:
    return [word[len(word) - length :] for length in range(min(len(word), LONGEST_ENDING) + 1)]


class Evidence:
    """Rules from the lemma and from its known cells, and how usual a candidate's affixes and letters are."""

    def __init__(self, examples: Sequence[Example], known_cells: bool = True) -> None:
        self.cells: dict[Cell, dict[str, str]] = defaultdict(dict)
        self.paradigms: dict[str, dict[Cell, str]] = defaultdict(dict)
        for lemma, features, form in examples:
            self.cells[frozenset(features)].setdefault(lemma, form)
            if known_cells:
                self.paradigms[lemma].setdefault(frozenset(features), form)
        self.size = len(examples)
        self.features = frozenset().union(*self.cells)
        self.from_lemma = cache(lambda cell: RuleModel(islice(self.cells.get(cell, {}).items(), MOST_PAIRS)))
        self.between = cache(self._between)
        self.nearest = cache(self._nearest)
        self.affixes: defaultdict[tuple[str, str], Counter[Cell]] = defaultdict(Counter)
        self.grams: Counter[str] = Counter()
        for lemma, features, form in examples[:: 1 + len(examples) // MOST_COUNTED]:
            self.affixes[_affixes(lemma, form)][frozenset(features)] += 1
            self.grams.update(_grams(form))
        self.affix_cues = cache(self._affix_cues)

    def opinions(self, example: Example) -> Opinions:
        lemma, cell = example.source, frozenset(example.features)
        known = self.paradigms.get(lemma, {})
        from_cells: defaultdict[str, float] = defaultdict(float)
        sources = sorted(known, key=lambda source: len(source ^ cell))[:NEAREST_KNOWN_CELLS]
        for source in sources:
            for form, share in self.between(source, cell).forms(known[source]).items():
                from_cells[form] += share**2 / len(sources) ** 0.5
        from_neighbours: defaultdict[str, float] = defaultdict(float)
        for near in self.nearest(cell):
            for form, share in self.from_lemma(near).forms(lemma).items():
                from_neighbours[form] = max(from_neighbours[form], share)
        return Opinions(self.from_lemma(cell).forms(lemma), from_cells, from_neighbours)

    def cues(self, example: Example, opinions: Opinions, forms: Sequence[str]) -> list[Cues]:
        lemma, cell = example.source, frozenset(example.features)
        known = self.paradigms.get(lemma, {})
        relatives = [lemma, *islice(known.values(), MOST_RELATIVES)]
        own_grams = {gram for relative in relatives for gram in _grams(relative)}
        scarcity = max(0, math.log(USUAL_SIZE / self.size))

        def of(form: str) -> Cues:
            by_rule = math.log1p(100 * opinions.from_lemma.get(form, 0))
            beginnings = [Prefix.similarity(form, relative) for relative in relatives]
            return Cues(
                rule=by_rule,
                rule_with_scarce_data=by_rule * scarcity,
                known_cell_rule=math.log1p(100 * opinions.from_cells.get(form, 0)),
                neighbour_rule=opinions.from_neighbours.get(form, 0),
                is_lemma=form == lemma,
                is_stored=form == known.get(cell),
                fills_other_cell=form in known.values() and form != known.get(cell),
                known_stem=min(3, max(beginnings) - beginnings[0]),
                lemma_kept=shared_stretch(lemma, form)[2] ** 0.5,
                length=len(form) ** 0.5,
                new_trigrams=sum(gram not in own_grams and gram not in self.grams for gram in _grams(form)) ** 0.5,
                **self.affix_cues(_affixes(lemma, form), cell),
            )

        return list(map(of, forms))

    def _affix_cues(self, affixes: tuple[str, str], cell: Cell) -> dict[str, float]:
        users = self.affixes.get(affixes, Counter())
        return {
            "affixes_seen": bool(users),
            "affixes_count": math.log1p(users.total()),
            "affixes_cells": math.log1p(len(users)),
            "affixes_likeness": max((len(cell & user) / len(cell | user) for user in users if cell | user), default=0),
        }

    def _between(self, source: Cell, target: Cell) -> RuleModel:
        targets = self.cells.get(target, {})
        pairs = ((form, targets[lemma]) for lemma, form in self.cells[source].items() if lemma in targets)
        return RuleModel(islice(pairs, MOST_PAIRS // 5))

    def _nearest(self, cell: Cell) -> list[Cell]:
        others = (seen for seen in self.cells if seen != cell and seen & cell)
        return heapq.nsmallest(NEAREST_CELLS, others, key=lambda seen: (len(seen ^ cell), -len(self.cells[seen])))


def _affixes(lemma: str, form: str) -> tuple[str, str]:
    rule = rule_between(lemma, form)
    return rule.new_start, rule.new_end


def _grams(form: str) -> list[str]:
    padded = f"\n{form}\n"
    return [padded[start : start + 3] for start in range(len(form))]

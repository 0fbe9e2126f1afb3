"""The three rule systems: transparent baselines that need no torch."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from morpholens.systems.analogy import Analogy
from morpholens.systems.base import Context, Item
from morpholens.text.bundles import features

Cell = frozenset[str]
NEAREST_CELLS = 8


class AtomicRules:
    """Edit rules keyed by the whole bundle. For a bundle that training lacks, it copies the lemma."""

    def __init__(self, context: Context) -> None:
        self.cells: dict[Cell, dict[str, str]] = defaultdict(dict)
        self.pairs: dict[Cell, list[tuple[str, str]]] = defaultdict(list)

    def fit(self, train: Sequence[Item]) -> None:
        for item in train:
            cell = frozenset(features(item.bundle))
            self.cells[cell].setdefault(item.lemma, item.form)
            self.pairs[cell].append((item.lemma, item.form))
        self.from_lemma = cache(lambda cell: Analogy(self.pairs.get(cell, ())))

    def predict(self, inputs: Sequence[Item]) -> list[str]:
        return [self.inflect(item.lemma, frozenset(features(item.bundle))) for item in inputs]

    def inflect(self, lemma: str, cell: Cell) -> str:
        guess = self.from_lemma(cell).guess(lemma)
        return guess.form if guess else lemma

    def form_pairs(self, source: Cell, target: Cell) -> list[tuple[str, str]]:
        """The forms of each training lemma that is known in both cells."""
        targets = self.cells.get(target, {})
        return [(form, targets[lemma]) for lemma, form in self.cells[source].items() if lemma in targets]


class ParadigmMemory(AtomicRules):
    """Reinflects from the lemma's known forms by cell-to-cell rules; otherwise the baseline."""

    def fit(self, train: Sequence[Item]) -> None:
        super().fit(train)
        self.paradigms: dict[str, dict[Cell, str]] = defaultdict(dict)
        for cell, forms in self.cells.items():
            for lemma, form in forms.items():
                self.paradigms[lemma][cell] = form
        self.between = cache(lambda source, target: Analogy(self.form_pairs(source, target)))

    def inflect(self, lemma: str, cell: Cell) -> str:
        votes: Counter[str] = Counter()
        for source, form in self.paradigms.get(lemma, {}).items():
            if (guess := self.between(source, cell).guess(form)) and guess.shared_ending:
                votes[guess.form] += guess.shared_ending
        return votes.most_common(1)[0][0] if votes else super().inflect(lemma, cell)


class FeatureRules(AtomicRules):
    """Reaches an unseen bundle through a near one, by a rule learned for the same difference in features."""

    def fit(self, train: Sequence[Item]) -> None:
        super().fit(train)
        self.nearest = cache(self._nearest)
        self.for_difference = cache(self._for_difference)

    def inflect(self, lemma: str, cell: Cell) -> str:
        if cell in self.cells:
            return super().inflect(lemma, cell)
        known = [(near, guess.form) for near in self.nearest(cell) if (guess := self.from_lemma(near).guess(lemma))]
        for near, form in known:
            if composed := self.for_difference(near - cell, cell - near).guess(form):
                return composed.form
        return known[0][1] if known else lemma

    def _nearest(self, cell: Cell) -> list[Cell]:
        related = (seen for seen in self.cells if seen & cell)
        return sorted(related, key=lambda seen: (len(seen ^ cell), -len(self.cells[seen])))[:NEAREST_CELLS]

    def _for_difference(self, removed: Cell, added: Cell) -> Analogy:
        sources = [seen for seen in self.cells if removed <= seen and not added & seen]
        return Analogy(pair for seen in sources for pair in self.form_pairs(seen, seen - removed | added))

"""What the rest of its paradigm, and the other lemmas, make of each form."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from morpholens.lexicon.audit.analogy import Analogy, Column
from morpholens.lexicon.audit.witnesses import LEMMA, Paradigm, inflects_at_front, nearest_cells

# A form is predicted from its lemma and this many other cells. One that gives it a chance of SUPPORTED settles it.
WITNESSES = 5
SUPPORTED = 0.5

# A cell is judged if this many lemmas fill it. The other limits keep time and memory in step with the records.
FEWEST_LEMMAS = 4
MOST_CELLS = 3000
MOST_VARIANTS = 4
MOST_JUDGED_VARIANTS = 20


class Testimony(NamedTuple):
    """What one form of the paradigm says: the chance of the judged form, and of those that it would predict."""

    cell: str
    source: str
    support: float
    predictions: dict[str, float]
    irregularity: float


class Hearing(NamedTuple):
    """`testimonies` is empty if one witness was enough to bear the form out."""

    lemma: str
    cell: str
    form: str
    testimonies: list[Testimony]


def hearings(paradigms: Mapping[str, Paradigm]) -> Iterator[Hearing]:
    """One for each form whose cell enough lemmas fill. The paradigms are those of one part of speech."""
    lemmas = sorted(paradigms)
    columns: dict[str, dict] = defaultdict(dict)
    for lemma in lemmas:
        for cell, forms in paradigms[lemma].items():
            columns[cell][lemma] = forms[:MOST_VARIANTS]
    cells = sorted(
        (cell for cell in columns if cell != LEMMA and len(columns[cell]) >= FEWEST_LEMMAS),
        key=lambda cell: (-len(columns[cell]), cell),
    )
    half = {lemma: index % 2 for index, lemma in enumerate(lemmas)}
    nearest = [
        nearest_cells([paradigms[lemma] for lemma in lemmas[1 - side :: 2]], cells[:MOST_CELLS]) for side in (0, 1)
    ]
    for cell in cells:
        panel = _Panel(columns, cell, half)
        for lemma in columns[cell]:
            paradigm = paradigms[lemma]
            if len(paradigm[cell]) > MOST_JUDGED_VARIANTS:
                continue
            present = (other for other in nearest[half[lemma]].get(cell, ()) if other in paradigm)
            witnesses = [*islice(present, WITNESSES), LEMMA]
            for form in paradigm[cell]:
                yield Hearing(lemma, cell, form, panel.hear(lemma, form, witnesses))


class _Panel:
    """The analogies into one cell, each built when first asked for."""

    def __init__(self, columns: Mapping[str, Column], cell: str, half: Mapping[str, int]) -> None:
        self._columns, self._targets, self._half = columns, columns[cell], half
        self._other_half = [[lemma for lemma in self._targets if half[lemma] != side] for side in (0, 1)]
        self._mirrored: dict[tuple[str, int], bool] = {}
        self._analogies: dict[tuple[str, bool], Analogy] = {}

    def hear(self, lemma: str, form: str, witnesses: list[str]) -> list[Testimony]:
        heard = []
        for witness in witnesses:
            analogy = self._analogy(witness, self._half[lemma])
            for source in self._columns[witness][lemma]:
                support = analogy.support(lemma, source, form)
                if support >= SUPPORTED:
                    return []
                heard.append((witness, source, support, analogy))
        return [
            Testimony(witness, source, support, analogy.predictions(lemma, source), analogy.irregularity(lemma))
            for witness, source, support, analogy in heard
        ]

    def _analogy(self, witness: str, side: int) -> Analogy:
        sources = self._columns[witness]
        if (witness, side) not in self._mirrored:
            self._mirrored[witness, side] = inflects_at_front(sources, self._targets, self._other_half[side])
        key = witness, self._mirrored[witness, side]
        if key not in self._analogies:
            self._analogies[key] = Analogy(sources, self._targets, key[1])
        return self._analogies[key]

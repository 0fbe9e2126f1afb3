"""Choosing the cells that a form is predicted from: those spelt most like its own cell.

The lemmas are dealt into two halves, and each half uses the choice made on the other. So no lemma has a say in how
it is judged.
"""

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np
from rapidfuzz.distance import Levenshtein, Postfix, Prefix
from rapidfuzz.process import cdist

from morpholens.lexicon.audit.analogy import Column
from morpholens.lexicon.audit.edits import rule_between

# The forms of one lemma, by cell. The lemma itself stands in the cell LEMMA.
Paradigm = Mapping[str, Sequence[str]]
LEMMA = ""

SAMPLE = 24
CANDIDATES = 30


def nearest_cells(paradigms: Sequence[Paradigm], cells: Sequence[str]) -> dict[str, list[str]]:
    """For each cell, the others in order of their mean edit distance from it in a sample of the paradigms."""
    number = {cell: index for index, cell in enumerate(cells)}
    distance, seen = np.zeros((2, len(cells), len(cells)), np.float32)
    for paradigm in paradigms:
        present = [cell for cell in paradigm if cell in number]
        indices = np.array([number[cell] for cell in present], int)
        wanting = np.flatnonzero(seen[indices, indices] < SAMPLE)
        forms = [paradigm[cell][0] for cell in present]
        if len(wanting):
            block = np.ix_(indices[wanting], indices)
            distance[block] += cdist([forms[index] for index in wanting], forms, scorer=Levenshtein.distance)
            seen[block] += 1
    # Two cells that seldom meet are taken to be far apart.
    order = np.argsort((distance + 8) / (seen + 0.5), axis=1, kind="stable")[:, : CANDIDATES + 1]
    return {cell: [cells[other] for other in order[index] if other != index] for cell, index in number.items()}


def inflects_at_front(sources: Column, targets: Column, lemmas: Sequence[str]) -> bool:
    """Whether rules anchored at the start of the word are the fewer; if it is even, whether the ends match more."""
    shared = (lemma for lemma in lemmas if lemma in sources)
    pairs = [(sources[lemma][0], targets[lemma][0]) for lemma in islice(shared, SAMPLE)]
    forwards = len({rule_between(source, target) for source, target in pairs})
    backwards = len({rule_between(source[::-1], target[::-1]) for source, target in pairs})
    if abs(forwards - backwards) > 1:
        return backwards < forwards
    return sum(Postfix.similarity(*pair) - Prefix.similarity(*pair) for pair in pairs) > 0

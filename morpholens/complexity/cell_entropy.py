"""The conditional entropy between a paradigm's cells: how uncertain one form is, given another.

For two cells, each lemma has an alternation: what is left of its two forms without their longest shared stretch.
The known form shows which alternations could apply to it. The entropy is that of the alternation, given those.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from math import log2
from random import Random
from statistics import fmean

from morpholens.store.connection import Connection, Row
from morpholens.text.strings import shared_stretch

PAIRS_DRAWN = 200
MOST_LEMMAS = 300
FEWEST_LEMMAS = 10

Affixes = tuple[str, str]

# Hashing, not the order of the file, picks the lemmas, so a sorted file does not give only those in a.
_PARADIGMS = """
    with cells as (
        select lemma, pos, cell, nfc_normalize(min(form)) as form from records where dataset = ? group by all
    )
    select pos, list(cell), list(form) from cells
    group by lemma, pos having count(*) > 1
    order by md5(lemma), pos"""


def cell_entropy(connection: Connection, dataset: str) -> Row:
    """The mean over pairs of cells, each drawn as two cells of a random paradigm, and taken both ways."""
    paradigms, by_pos = [], defaultdict(list)
    for pos, cells, forms in connection.execute(_PARADIGMS, [dataset]).fetchall():
        paradigms.append((pos, cells))
        by_pos[pos].append(dict(zip(cells, forms, strict=True)))

    @cache
    def between(pos: str, first: str, second: str) -> float | None:
        pairs = [(forms[first], forms[second]) for forms in by_pos[pos] if first in forms and second in forms]
        return mutual_entropy(pairs[:MOST_LEMMAS]) if len(pairs) >= FEWEST_LEMMAS else None

    random = Random(0)
    drawn = random.choices(paradigms, k=PAIRS_DRAWN) if paradigms else []
    entropies = [between(pos, *sorted(random.sample(sorted(cells), 2))) for pos, cells in drawn]
    known = [entropy for entropy in entropies if entropy is not None]
    return {"dataset": dataset, "conditional_entropy": fmean(known) if known else None, "cell_pairs": len(known)}


def mutual_entropy(pairs: Sequence[tuple[str, str]]) -> float:
    """In bits: the mean of H(second | first) and H(first | second)."""
    firsts, seconds = [], []
    for first, second in pairs:
        start, other_start, length = shared_stretch(first, second)
        firsts.append((first[:start], first[start + length :]))
        seconds.append((second[:other_start], second[other_start + length :]))
    alternations = list(zip(firsts, seconds, strict=True))
    return fmean(
        _entropy(alternations, _shapes(forms, set(affixes)))
        for forms, affixes in zip(zip(*pairs, strict=True), (firsts, seconds), strict=True)
    )


def _shapes(forms: Sequence[str], affixes: set[Affixes]) -> list[frozenset[Affixes]]:
    return [
        frozenset(fit for fit in affixes if form.startswith(fit[0]) and form.endswith(fit[1], len(fit[0])))
        for form in forms
    ]


def _entropy(outcomes: Sequence[object], given: Sequence[object]) -> float:
    conditions, joint = Counter(given), Counter(zip(given, outcomes, strict=True))
    return sum(count * log2(conditions[condition] / count) for (condition, _), count in joint.items()) / len(given)

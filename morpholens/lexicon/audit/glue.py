"""Two variants run together. They often fill several cells of a lemma, and so bear each other out by analogy."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from rapidfuzz.distance import Indel

from morpholens.lexicon.audit.debris import unlike
from morpholens.lexicon.audit.findings import Doubt, Finding, Record, is_habit

# Where this share of a cell's forms are doubled, the language reduplicates.
REDUPLICATION = 0.05


def glued_forms(records: Sequence[Record]) -> Iterator[Finding]:
    by_cell = defaultdict(list)
    for record in records:
        by_cell[record.cell].append(record)
    for members in by_cell.values():
        yield from _in_cell(members)


def _in_cell(records: Sequence[Record]) -> Iterator[Finding]:
    @cache
    def edges(length: int) -> Counter[str]:
        return Counter(edge for record in records for edge in {record.form[:length], record.form[-length:]})

    doubled = [(record, halves) for record in records if (halves := _halves(record.form, record.lemma))]
    others_doubled, others = len(doubled) - 1, len(records) - 1
    if others_doubled + 1 > REDUPLICATION * others:
        return
    for record, halves in doubled:
        # A stem may happen to resemble its affix, as in Romanian lori+lor.
        if not any(is_habit(edges(len(half))[half] - 1, others) for half in halves):
            evidence = f"it reads as {' + '.join(halves)}; {others_doubled:,} of {others:,} other forms here do so"
            yield Finding(record, Doubt("glued_forms", "two forms seem glued together", evidence, strength=0.9))


def _halves(form: str, lemma: str) -> tuple[str, str] | None:
    """The form cut into two that begin alike, and resemble each other and the lemma."""
    if len(form) < max(1.7 * len(lemma), 6):
        return None
    middle = range(len(form) // 3, 2 * len(form) // 3 + 1)
    cuts = [(form[:cut], form[cut:]) for cut in middle if form.startswith(form[:2], cut) and form[cut - 1] not in " -"]
    best = max(cuts, key=lambda halves: Indel.normalized_similarity(*halves), default=None)
    if best and Indel.normalized_similarity(*best) >= 0.7 and not any(unlike(half, lemma) for half in best):
        return best
    return None

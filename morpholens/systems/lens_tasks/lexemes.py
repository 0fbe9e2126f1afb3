"""Reinflection data names no lemmas. This works out which of its clauses belong to one lexeme."""

from collections import Counter
from collections.abc import Sequence

from scipy.cluster.hierarchy import DisjointSet

from morpholens.systems.base import Item
from morpholens.systems.lens_tasks.shorthand import words

NEARLY_AS_RARE = 4


def with_lexemes(pairs: Sequence[Item]) -> list[Item]:
    """Both clauses of each pair in turn, with a form that stands for the lexeme in place of a lemma.

    A clause's rarest words are taken for its verb. Two verbs are of one lexeme if a chain of pairs joins them.
    """
    sides = [side for pair in pairs for side in ((pair.source_form, pair.source_bundle), (pair.form, pair.bundle))]
    counts = Counter(word for form, _ in sides for word in words(form)[0])

    def verb_of(clause: str) -> str:
        # With the rarest word alone, a rare auxiliary would now and then join two lexemes.
        found, _ = words(clause)
        limit = NEARLY_AS_RARE * min(counts[word] for word in found)
        return " ".join(word for word in found if counts[word] <= limit)

    verbs = [verb_of(form) for form, _ in sides]
    lexemes = DisjointSet(verbs)
    for first, second in zip(verbs[::2], verbs[1::2], strict=True):
        lexemes.merge(first, second)
    return [Item(lexemes[verb], form, bundle) for verb, (form, bundle) in zip(verbs, sides, strict=True)]

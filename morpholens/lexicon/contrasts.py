"""Minimal pairs: two forms of one lemma whose cells differ in one feature."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from morpholens.lexicon.glosses import gloss, glosses
from morpholens.store.connection import Row
from morpholens.text.strings import shared_stretch

ENOUGH_LEMMAS = 10
FEATURES_SHOWN = 4
VERBAL = ("Tense", "Aspect", "Mood", "Polarity", "Voice", "Person", "Evidentiality", "Interrogativity", "Valency")

# A cell with two unflagged forms is left out too, since either might be the one that belongs elsewhere.
_PAIRS = """
with contrasts as (
    {contrasts}
),
usable as (
    select dataset, lemma, cell, min(form) as form
    from records
    semi join (select dataset, unnest([cell, base_cell]) as cell from contrasts) using (dataset, cell)
    anti join (from flags where dataset in $datasets) using (dataset, file, line)
    where dataset in $datasets
    group by dataset, lemma, cell
    having min(form) = max(form)
),
marked as materialized (from contrasts join usable using (dataset, cell))
select {columns}
from marked
join usable as base on base.dataset = marked.dataset and base.lemma = marked.lemma and base.cell = base_cell
{ending}"""
# $topic is a tag, such as PL, or a dimension, such as Case.
CONTRASTS = _PAIRS.format(
    contrasts=r"""from cell_contrasts
    where dataset in $datasets and (
        dimension = $topic
        or $topic in regexp_split_to_array(feature, '[/+()]')
        and $topic not in regexp_split_to_array(coalesce(base_feature, ''), '[/+()]')
    )""",
    columns="marked.* exclude (lemma, form), count(*) as lemmas",
    ending="group by all having bool_or(base.form <> marked.form) order by all",
)
PAIRS = _PAIRS.format(
    contrasts="select unnest($datasets) as dataset, unnest($cells) as cell, unnest($base_cells) as base_cell",
    columns="marked.dataset, marked.lemma, base_cell, base.form as base_form, marked.cell, marked.form",
    ending="order by all",
)


class Change(NamedTuple):
    """Two spellings, each cut into a start, a middle and an end. A piece that differs need not be a morpheme."""

    old: tuple[str, str, str]
    new: tuple[str, str, str]

    def __str__(self) -> str:
        old, new = self._affixes(self.old), self._affixes(self.new)
        return "no change" if self.old == self.new else f"{old} → {new or '∅'}" if old else new

    def _affixes(self, pieces: tuple[str, str, str]) -> str:
        start, middle, end = pieces
        if self.old[1] == self.new[1]:
            return "…".join(filter(None, [start and f"{start}-", end and f"-{end}"]))
        # No hyphen at the edge of a word.
        left, right = (start[-1:] + middle[:1]).count(" ") == 0, (middle[-1:] + end[:1]).count(" ") == 0
        return middle and "-" * bool(start and left) + middle.strip() + "-" * bool(end and right)


class Pattern(NamedTuple):
    lemma: str  # an example
    change: Change
    lemmas: int


def clearest(contrasts: Sequence[Row], topic: str) -> list[Row]:
    """Each dataset's contrast that a textbook would print; for a whole dimension, one for each of a few values."""
    best: dict[str, dict[str, Row]] = defaultdict(dict)
    for contrast in sorted(contrasts, key=_obscurity):
        if contrast["dimension"] != topic:
            best[contrast["dataset"]].setdefault(topic, contrast)
        elif _position(contrast["base_feature"]) < _position(contrast["feature"]):
            best[contrast["dataset"]].setdefault(contrast["feature"], contrast)
    return [
        contrast
        for found in best.values()
        for contrast in sorted(list(found.values())[:FEATURES_SHOWN], key=lambda row: _position(row["feature"]))
    ]


def patterns(pairs: Sequence[Row]) -> list[Pattern]:
    """The pairs grouped by their change, commonest first, each with an example of about five letters."""
    groups = defaultdict(list)
    for pair in pairs:
        change = change_between(pair["base_form"], pair["form"])
        groups[str(change)].append((abs(len(pair["lemma"]) - 5), not pair["lemma"].islower(), pair["lemma"], change))
    found = [Pattern(*min(group)[2:], len(group)) for group in groups.values()]
    found.sort(key=lambda pattern: (-pattern.lemmas, pattern.lemma))
    # Beside a well-attested change, one seen in a single lemma is likelier a slip than an allomorph.
    return [pattern for pattern in found if pattern.lemmas > 1 or found[0].lemmas < ENOUGH_LEMMAS]


def change_between(base: str, form: str) -> Change:
    start = Prefix.similarity(base, form)
    kept = Postfix.similarity(base[start:], form[start:])
    in_base, in_form, length = shared_stretch(base, form)
    if length > max(start + kept, 1):  # both edges change, as with a circumfix
        return Change(_cut(base, in_base, in_base + length), _cut(form, in_form, in_form + length))
    return Change(_cut(base, start, len(base) - kept), _cut(form, start, len(form) - kept))


def _cut(word: str, start: int, end: int) -> tuple[str, str, str]:
    return word[:start], word[start:end], word[end:]


def _obscurity(contrast: Row) -> tuple:
    usual_class = "V" if contrast["dimension"] in VERBAL else "N"
    # The third person is the plainest, though a grammar lists it last.
    markedness = sum(1 + (each.feature != "3") * (1 + each.position) for each in glosses(contrast["base_cell"]))
    return (
        contrast["pos"] != usual_class,
        -min(contrast["lemmas"], ENOUGH_LEMMAS),
        max(_position(contrast["base_feature"]), 0),
        contrast["extra_feature"] is not None,
        markedness,
        _position(contrast["feature"]),
        -contrast["lemmas"],
        contrast["cell"],
    )


def _position(feature: str | None) -> int:
    return -1 if feature is None else gloss(feature).position

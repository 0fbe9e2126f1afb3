"""Text that is stored as a word and is not one: placeholders, markup, table labels and stray symbols."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

from morpholens.lexicon.audit.findings import Doubt, Finding, Record, is_habit
from morpholens.sources.bundled import glossary

_PLACEHOLDER = re.compile(r"[\W_]*|(?i:#?n/a|\(none\)|<unk>)|NULL|NaN|TODO|#[A-Z/0]+[!?]")
_MARKUP = re.compile(r"\{\{|\}\}|\[\[|\]\]|</?[a-z]+ ?/?>|&#?\w+;|#[A-Z]\w+|https?:|^\*")
# The joiners U+200C and U+200D are left out: Persian and Indic spelling needs them.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffd]")
_ALTERNATIVES = re.compile(r"\S ?[/~] ?\w|\S[,;] \w|\(.+\)")
_SPELLING_MARKS = "-'’‘"

LABEL_LEMMAS = 8
STRAY_RECORDS = 20


def debris(records: Sequence[Record]) -> Iterator[Finding]:
    """At most one finding for each record."""
    alternatives = sum(bool(_ALTERNATIVES.search(record.form)) for record in records)
    strays, labels = _stray_symbols(records), _labels(records)
    for record in records:
        form, lemma = record.form, record.lemma
        if doubt := _residue(form, "form") or _residue(lemma, "lemma"):
            yield Finding(record, doubt)
        elif _PLACEHOLDER.fullmatch(form) and form != lemma and not any(map(_is_mark, form)):
            yield Finding(record, Doubt("placeholder", "a placeholder stands for the form", f"{form} is not a word"))
        elif form in labels and unlike(form, lemma):
            yield Finding(record, Doubt("debris", "a table label seems stored as a form", labels[form], strength=0.9))
        elif _ALTERNATIVES.search(form) and not _ALTERNATIVES.search(lemma):
            if not is_habit(alternatives, len(records)):
                evidence = f"{alternatives:,} of {len(records):,} forms are written so"
                yield Finding(record, Doubt("debris", "alternatives or a note inside one form", evidence, strength=0.7))
        elif found := [character for character in form if character in strays and character not in lemma]:
            evidence = f"{found[0]} is in {strays[found[0]]} of {len(records):,} forms, and not in the lemma"
            yield Finding(record, Doubt("debris", "a stray symbol or digit", evidence, strength=0.6))


def _residue(text: str, field: str) -> Doubt | None:
    if invisible := _INVISIBLE.search(text):
        evidence = f"the {field} holds U+{ord(invisible[0]):04X}"
        expected = None if "\ufffd" in text else _INVISIBLE.sub("", text)
        return Doubt("debris", f"an invisible or broken character in the {field}", evidence, expected)
    if markup := _MARKUP.search(text):
        return Doubt("debris", f"markup in the {field}", f"the {field} holds {markup[0]}", strength=0.9)
    return None


def _stray_symbols(records: Sequence[Record]) -> dict[str, int]:
    counts = Counter(character for record in records for character in set(record.form))
    return {
        character: count
        for character, count in counts.items()
        if re.match("P|S|Nd", unicodedata.category(character))
        and character not in _SPELLING_MARKS
        and count < STRAY_RECORDS
        and not is_habit(count, len(records))
    }


def _labels(records: Sequence[Record]) -> dict[str, str]:
    """Forms that name a feature in English, or stand under many lemmas that they do not resemble; with the evidence."""
    terms = {
        row["meaning"]
        for row in glossary().values()
        if row["dimension"] in ("Number", "Case", "Tense", "Mood", "Gender")
    }
    lemmas = defaultdict(set)
    for record in records:
        lemmas[record.form].add(record.lemma)
    labels = {}
    for form, owners in lemmas.items():
        if form.lower() in terms and len(form) > 4:  # "in" and "at" name cases, and are words in many languages
            labels[form] = f"{form} is the name of a feature"
        elif (
            len(owners) >= LABEL_LEMMAS and (strangers := sum(unlike(form, lemma) for lemma in owners)) >= LABEL_LEMMAS
        ):
            labels[form] = f"{form} stands under {strangers:,} lemmas that it does not resemble"
    return labels


def unlike(form: str, lemma: str) -> bool:
    return Indel.normalized_similarity(form.lower(), lemma.lower()) < 0.5


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")

"""From the entries of a dataset's files to its rows: distinct triples with their cells, keys and alignments."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import pyarrow as pa

from morpholens.sources.reader import Entry
from morpholens.text import bundles
from morpholens.text.alignment import align_paradigm, citation_stem
from morpholens.text.language import Language
from morpholens.text.strings import normal

_ROW = (
    *("lemma", "lemma_key", "lemma_loose_key", "pos", "form", "bundle", "file", "line", "text", "frequency"),
    *("segments", "alignment_confidence", "alternation"),
)


def distinct_records(entries: Iterable[tuple[str, Entry]], language: Language) -> pa.Table:
    """One row for the first line of each triple, sorted by lemma so that one paradigm is read from one place."""
    paradigms = _paradigms(entries)
    rows = []
    lemmas = sorted(paradigms)
    for lemma, key, loose_key in zip(lemmas, *language.keys(lemmas), strict=True):
        by_pos = defaultdict(list)
        for (form, bundle), found in paradigms.pop(lemma).items():
            by_pos[bundles.part_of_speech(bundle)].append((form, bundle, *found))
        for pos, members in by_pos.items():
            aligned = align_paradigm(citation_stem(lemma, pos, language), {member[0] for member in members})
            rows += [(lemma, key, loose_key, pos, *member, *aligned[member[0]]) for member in members]
    columns: dict[str, Any] = {name: [row[index] for row in rows] for index, name in enumerate(_ROW)}
    columns["cell"] = list(map(bundles.cell, columns["bundle"]))
    columns["form_key"], columns["form_loose_key"] = language.keys(columns["form"])
    return pa.table(columns)


def bundle_rows(counts: Counter[str]) -> list[dict[str, Any]]:
    return [
        {
            "bundle": bundle,
            "cell": bundles.cell(bundle),
            "pos": bundles.part_of_speech(bundle),
            "features": bundles.features(bundle),
            "tags": bundles.atoms(bundle),
            "records": count,
        }
        for bundle, count in sorted(counts.items())
    ]


def _paradigms(entries: Iterable[tuple[str, Entry]]) -> dict[str, dict[tuple[str, str], tuple]]:
    paradigms: dict[str, dict[tuple[str, str], tuple]] = defaultdict(dict)
    # A word written in two Unicode normalisations is one word, and keeps the spelling that it had first.
    spelling = dict[str, str]().setdefault
    for file, (line, text, lemma, form, bundle, frequency, _, _) in entries:
        paradigm, key = paradigms[spelling(normal(lemma), lemma)], (spelling(normal(form), form), bundle)
        if key not in paradigm:
            paradigm[key] = (file, line, text, frequency)
        elif frequency:
            *first, count = paradigm[key]
            paradigm[key] = (*first, (count or 0) + frequency)
    return paradigms

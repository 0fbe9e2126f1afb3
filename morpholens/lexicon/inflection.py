"""Answering requests for forms: from the records where possible, and otherwise from a model, marked as generated."""

import os.path
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence

from morpholens.errors import MorphoLensError, Report
from morpholens.lexicon.lexicon import Lexicon
from morpholens.lexicon.matching import checked_query
from morpholens.lexicon.models import NoModel, model_of
from morpholens.store.connection import Connection, Row, rows
from morpholens.systems.base import Item, Prediction
from morpholens.text.bundles import PARTS_OF_SPEECH, cell, features, part_of_speech, tidy
from morpholens.text.strings import normal

__all__ = ["COLUMNS", "NoModel", "inflect", "paradigm_cells"]

COLUMNS = ("lemma", "bundle", "form", "origin", "confidence", "alternatives", "similar", "unknown_features")
SIMILAR_SHOWN = 3
# Rarer cells, relative to the commonest of the part of speech, are taken for slips or for another class of words.
RAREST_CELL_SHARE = 0.1


def inflect(
    lexicon: Lexicon,
    requests: Sequence[tuple[str, str]],
    *,
    effort: str | None = None,
    train: bool = True,
    device: str = "cpu",
    report: Report = lambda _: None,
) -> list[Row]:
    """For each (lemma, bundle), a row per stored form or one generated row. The model loads only if it is needed."""
    with lexicon.cursor() as cursor:
        known = dict(
            cursor.execute("select cell, bundle from bundle_counts where dataset = ?", [lexicon.name]).fetchall()
        )
        items = [Item(normal(checked_query(lemma)), "", _completed(bundle, known)) for lemma, bundle in requests]
        if not all(item.lemma and item.bundle for item in items):
            raise MorphoLensError("Give a lemma and a bundle of features, such as 'N;NOM;PL'.")
        items, answers = _stored(cursor, lexicon, items)
        if gaps := [index for index, found in enumerate(answers) if not found]:
            model = model_of(cursor, lexicon.name, effort=effort, train=train, device=device, report=report)
            examples = _examples(cursor, lexicon.name, {cell(items[index].bundle) for index in gaps})
            seen = {feature for bundle in known for feature in features(bundle)}
            for index, prediction in zip(gaps, model.predict([items[index] for index in gaps]), strict=True):
                answers[index] = [_generated(items[index], prediction, examples, seen)]
    return [dict.fromkeys(COLUMNS) | row for found in answers for row in found]


def paradigm_cells(lexicon: Lexicon, lemma: str, pos: str | None = None) -> list[str]:
    """The bundles of a whole paradigm: the lemma's own, and the usual ones of its part of speech."""
    own = lexicon.paradigm(lemma)
    with lexicon.cursor() as cursor:
        counts = rows(cursor, "from bundle_counts where dataset = ? order by cell", [lexicon.name])
    available = {_word_class(row["pos"]) for row in counts}
    classes = {_word_class(pos.upper())} if pos else {_word_class(row["pos"]) for row in own} or available
    if not classes <= available or (len(classes) > 1 and not own):
        choices = ", ".join(sorted(filter(None, available)))
        raise MorphoLensError(f"Name the part of speech of {lemma!r} with --pos. {lexicon.name} has {choices}.")
    commonest: Counter[str] = Counter()
    for row in counts:
        commonest[_word_class(row["pos"])] = max(commonest[_word_class(row["pos"])], row["records"])
    own_cells = {row["cell"] for row in own}
    return [
        row["bundle"]
        for row in counts
        if (word_class := _word_class(row["pos"])) in classes
        and (row["cell"] in own_cells or row["records"] >= RAREST_CELL_SHARE * commonest[word_class])
    ]


def _word_class(pos: str | None) -> str:
    return (pos or "").partition(".")[0]


def _completed(bundle: str, known: dict[str, str]) -> str:
    """The dataset's own spelling of the cell. A part of speech may be left out if only one fits."""
    bundle = tidy(checked_query(bundle))
    if bundle and cell(bundle) not in known and part_of_speech(bundle) is None:
        fitting = [found for pos in PARTS_OF_SPEECH if (found := known.get(cell(f"{pos};{bundle}")))]
        if len(fitting) == 1:
            return fitting[0]
    return known.get(cell(bundle), bundle)


def _stored(connection: Connection, lexicon: Lexicon, items: list[Item]) -> tuple[list[Item], list[list[Row]]]:
    """The items with their lemmas as the dataset spells them, and each one's stored rows."""
    keys = lexicon.language.keys([item.lemma for item in items])[0]
    query = """
        select lemma_key, lemma, cell, bundle, form from records
        where dataset = ? and lemma_key in (select unnest(?::varchar[])) order by file, line"""
    paradigms: dict[str, dict[str, dict[str, dict[str, Row]]]] = defaultdict(dict)
    origin = lexicon.info["kind"] if lexicon.info["kind"] in ("reference", "generated") else "stored"
    for key, lemma, stored_cell, bundle, form in connection.execute(query, [lexicon.name, list(set(keys))]).fetchall():
        forms = paradigms[key].setdefault(normal(lemma), {}).setdefault(stored_cell, {})
        forms.setdefault(form, {"lemma": lemma, "bundle": bundle, "form": form, "origin": origin})
    spelt = [
        item if item.lemma in paradigms[key] else item._replace(lemma=next(iter(paradigms[key]), item.lemma))
        for item, key in zip(items, keys, strict=True)
    ]
    found = [
        paradigms[key].get(item.lemma, {}).get(cell(item.bundle), {}) for item, key in zip(spelt, keys, strict=True)
    ]
    return spelt, [list(forms.values()) for forms in found]


def _examples(connection: Connection, dataset: str, cells: set[str]) -> dict[str, list[tuple[str, str]]]:
    """Per cell, (reversed lemma, form) in order: lemmas that end alike are neighbours."""
    examples = defaultdict(list)
    query = "select cell, lemma, form from records where dataset = ? and cell in (select unnest(?::varchar[]))"
    for stored_cell, lemma, form in connection.execute(query, [dataset, list(cells)]).fetchall():
        examples[stored_cell].append((lemma[::-1], form))
    return {stored_cell: sorted(pairs) for stored_cell, pairs in examples.items()}


def _generated(item: Item, prediction: Prediction, examples: dict[str, list[tuple[str, str]]], seen: set[str]) -> Row:
    pairs, backwards = examples.get(cell(item.bundle), []), item.lemma[::-1]
    place = bisect_left(pairs, (backwards, ""))
    near = pairs[max(place - SIMILAR_SHOWN, 0) : place + SIMILAR_SHOWN]
    near.sort(key=lambda pair: -len(os.path.commonprefix([pair[0], backwards])))  # noqa: RUF071
    return {
        "lemma": item.lemma,
        "bundle": item.bundle,
        "form": prediction.answer,
        "origin": "generated",
        "confidence": prediction.confidence,
        "alternatives": [{"form": form, "confidence": share} for form, share in prediction.alternatives],
        "similar": [{"lemma": lemma[::-1], "form": form} for lemma, form in near[:SIMILAR_SHOWN]],
        "unknown_features": [feature for feature in features(item.bundle) if feature not in seen],
    }

"""A dataset as a Paralex package: CSV tables, a frictionless descriptor and a README."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from morpholens.lexicon.attribution import attribution
from morpholens.sources.bundled import glossary
from morpholens.store.connection import Connection, Row, rows
from morpholens.text.bundles import features

STANDARD_VERSION = "2.3.3"
PARTS_OF_SPEECH = {
    **{"N": "noun", "PROPN": "properNoun", "ADJ": "adjective", "V": "verb", "AUX": "auxiliary", "ADV": "adverb"},
    **{"PRO": "pronoun", "DET": "determiner", "ART": "article", "NUM": "numeral", "ADP": "adposition"},
    **{"CONJ": "conjunction", "COMP": "subordinatingConjunction", "PART": "particle", "INTJ": "interjection"},
}
TABLES = {
    "forms": {"form_id": "Row number", "lexeme": "The lexeme's id", "cell": "The cell's id", "orth_form": "The form"},
    "lexemes": {"lexeme_id": "Lemma and part of speech", "label": "The lemma", "POS": "Part of speech"},
    "cells": {"cell_id": "Feature values, joined by dots", "unimorph": "The UniMorph bundle"},
    "features-values": {
        "value_id": "The value's id",
        "label": "Its meaning",
        "feature": "Its dimension",
        "unimorph": "Its tag",
    },
}


def write_paralex(connection: Connection, info: Row, folder: Path) -> Path:
    """Write the package and return its descriptor's path."""
    name = info["dataset"]
    query = """
        select lemma, form, cell, split_part(coalesce(pos, ''), '.', 1) as pos
        from records where dataset = ? order by file, line"""
    records = rows(connection, query, [name])
    cells = sorted({record["cell"] for record in records})
    values = _value_ids(sorted({feature for cell in cells for feature in features(cell)}))
    cell_ids = {cell: ".".join(values[feature] for feature in features(cell)) for cell in cells}
    lexemes = {(record["lemma"], record["pos"]): f"{record['lemma']}_{record['pos']}" for record in records}
    tables: dict[str, Iterable[Sequence[object]]] = {
        "forms": (
            (number, lexemes[record["lemma"], record["pos"]], cell_ids[record["cell"]], record["form"])
            for number, record in enumerate(records, 1)
        ),
        "lexemes": ((lexeme, lemma, PARTS_OF_SPEECH.get(pos)) for (lemma, pos), lexeme in lexemes.items()),
        "cells": {cell_id: cell for cell, cell_id in cell_ids.items()}.items(),
        "features-values": ((value, *_gloss(feature), feature) for feature, value in values.items()),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for table, content in tables.items():
        with (folder / f"{table}.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream, lineterminator="\n").writerows([TABLES[table], *content])
    (folder / "README.md").write_text(f"# {name}\n\n{attribution(connection, [name])}", encoding="utf-8")
    slug = re.sub(r"[^a-z0-9._-]", "-", name.lower())
    package = {
        "name": slug,
        "title": name,
        "profile": "data-package",
        "paralex-version": STANDARD_VERSION,
        "languages_iso639": [info["language"] or "und"],
        "pos": sorted({PARTS_OF_SPEECH[pos] for _, pos in lexemes if pos in PARTS_OF_SPEECH}),
        "resources": [*map(_resource, TABLES), {"name": "readme", "type": "text", "path": "README.md"}],
    }
    descriptor = folder / f"{slug}.package.json"
    descriptor.write_text(json.dumps(package, indent=2, ensure_ascii=False), encoding="utf-8")
    return descriptor


def _value_ids(tags: Sequence[str]) -> dict[str, str]:
    """Distinct ids of lower-case letters and digits, at least two long, as the standard's cell ids need."""
    ids: dict[str, str] = {}
    for tag in tags:
        candidate = {"N": "noun", "V": "verb"}.get(tag) or re.sub(r"[^a-z0-9]", "", tag.lower())
        while len(candidate) < 2 or candidate in ids.values():
            candidate += "p" if candidate.isdigit() else "x"
        ids[tag] = candidate
    return ids


def _gloss(feature: str) -> tuple[str, str]:
    entry = glossary().get(re.split(r"[/+(]", feature)[0])
    return (entry["meaning"] if entry and feature == entry["tag"] else feature), entry[
        "dimension"
    ] if entry else "Other"


def _resource(table: str) -> Row:
    fields = [{"name": name, "type": "string", "description": text} for name, text in TABLES[table].items()]
    schema: Row = {"fields": fields, "primaryKey": [fields[0]["name"]]}
    if table == "forms":
        schema["foreignKeys"] = [
            {"fields": [column], "reference": {"resource": f"{column}s", "fields": [f"{column}_id"]}}
            for column in ("cell", "lexeme")
        ]
    described = {"name": table, "type": "table", "path": f"{table}.csv", "format": "csv", "encoding": "utf-8"}
    return described | {"dialect": {"csv": {"delimiter": ","}}, "schema": schema}

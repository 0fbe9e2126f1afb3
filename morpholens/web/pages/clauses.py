"""/clauses: a verb's clause-level table, one bundle across languages, and word level against clause level."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Any

from morpholens.clauses.frames import bundled_frames
from morpholens.clauses.grammars import grammars
from morpholens.clauses.grid import HEADINGS, grid_rows
from morpholens.clauses.parallel import counterpart
from morpholens.clauses.search import find_clauses
from morpholens.clauses.tables import ClauseTable
from morpholens.clauses.words import bundled_words, default_words
from morpholens.errors import MorphoLensError
from morpholens.systems.base import Item
from morpholens.text.bundles import cell
from morpholens.web.snapshot import Snapshot
from morpholens.web.visit import Visit

VIEWS = {"table": "A verb’s table", "languages": "Across languages", "levels": "Words and clauses"}
ROWS_PER_PAGE = 60
MOST_PAGES = 2_000
GRAMMAR = "grammar:"
EXAMPLE = "IND;FUT;NOM(1,SG);NEG;ACC(3,PL)"


def page(visit: Visit) -> dict[str, Any]:
    view = visit.choice("view", VIEWS, "languages" if visit.arg("bundle") else "table")
    return {"views": VIEWS, "view": view} | {"table": _table, "languages": _languages, "levels": _levels}[view](visit)


def _table(visit: Visit) -> dict[str, Any]:
    query = """
        select dataset, language, kind, upstream from datasets
        where dataset in (select dataset from bundles where pos is null and contains(cell, '(')) order by dataset"""
    stored = {row["dataset"]: row for row in visit.rows(query)}
    generated = {GRAMMAR + name: grammars()[name].title for name in _bundled(visit.snapshot)}
    source = visit.one_of("dataset", [*generated, *stored], f"{GRAMMAR}eng")
    features = visit.arg("features")
    shown = {"generated": generated, "stored": stored, "source": source, "features": features}
    if source in stored:
        found = visit.rows("select distinct lemma from records where dataset = $dataset order by 1", dataset=source)
        lemmas = [row["lemma"] for row in found]
        lemma = visit.one_of("lemma", lemmas)
        with visit.snapshot.cursor() as cursor:
            shown |= _grid(visit, (Item(*row[:3]) for row in find_clauses(cursor, source, features, lemma)))
        return shown | {
            "lemmas": lemmas,
            "lemma": lemma,
            "info": stored[source],
            "language": stored[source]["language"],
        }
    tables = {table.verb.lemma: table for table in _bundled(visit.snapshot)[source.removeprefix(GRAMMAR)]}
    whole = tables[visit.one_of("lemma", tables)]
    frames = {str(frame): frame for frame in whole.frames}
    frame = visit.choice("frame", frames)
    table = ClauseTable(whole.grammar, whole.verb, [frames[frame]])
    shown |= {"lemmas": list(tables), "lemma": whole.verb.lemma, "language": whole.grammar.name[:3]}
    shown |= {"frames": list(frames), "frame": frame, "gloss": frames[frame].gloss, "cells": len(table)}
    return shown | {"grammar": whole.grammar} | _grid(visit, table.rows(features))


def _grid(visit: Visit, items: Iterable[Item]) -> dict[str, Any]:
    number = visit.choice("page", range(1, MOST_PAGES + 1))
    rows = list(islice(grid_rows(items), (number - 1) * ROWS_PER_PAGE, number * ROWS_PER_PAGE + 1))
    more = len(rows) > ROWS_PER_PAGE and number < MOST_PAGES
    return {"headings": HEADINGS.values(), "grid": rows[:ROWS_PER_PAGE], "number": number, "more": more}


def _languages(visit: Visit) -> dict[str, Any]:
    bundle, tables = visit.arg("bundle", EXAMPLE), _bundled(visit.snapshot)
    glosses = sorted({frame.gloss for own in tables.values() for table in own for frame in table.frames})
    gloss = visit.choice("gloss", glosses, "love")
    sides = [
        (grammar, name in tables, counterpart(grammar, tables.get(name, ()), bundle, gloss))
        for name, grammar in grammars().items()
    ]
    stored = visit.table(
        "stored",
        """
        select dataset, kind, lemma, form, bundle from records inner join datasets using (dataset)
        where cell = $cell
        qualify row_number() over (partition by dataset order by lemma, form) <= 3
        order by dataset, lemma, form""",
        cell=cell(bundle),
    )
    return {"bundle": bundle, "glosses": glosses, "gloss": gloss, "sides": sides, "examples": stored}


def _levels(visit: Visit) -> dict[str, Any]:
    query = """
        select language, dataset, kind, level, table_size, features_used, features_per_form, form_length
        from level_comparison
        qualify bool_or(level = 'clause') over (partition by language)
        order by language, level desc, dataset"""
    return {"levels": visit.table("levels", query)}


@lru_cache(maxsize=1)
def _bundled(snapshot: Snapshot) -> dict[str, list[ClauseTable]]:
    """The bundled verbs' tables, for each grammar whose words are bundled or loaded."""
    tables = {}
    for name, grammar in grammars().items():
        frames = bundled_frames(grammar)
        try:
            with snapshot.cursor() as cursor:
                words = bundled_words(grammar) or default_words(grammar, cursor, frames)
        except MorphoLensError:
            continue
        verbs = [verb for verb in map(words.verb, frames) if grammar.covers(verb)]
        if verbs:
            tables[name] = [ClauseTable(grammar, verb, frames[verb.lemma]) for verb in verbs]
    return tables

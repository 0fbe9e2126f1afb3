"""The word-level tables that clauses are built from."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from morpholens.clauses.frames import BUNDLED
from morpholens.clauses.grammar import Grammar, Verb
from morpholens.errors import MorphoLensError
from morpholens.lexicon.names import loaded_dataset
from morpholens.sources.catalogue import NO_LICENCE
from morpholens.sources.reader import read_table
from morpholens.store.connection import Connection
from morpholens.text.bundles import part_of_speech
from morpholens.text.strings import normal


class Words(NamedTuple):
    tables: dict[str, list[tuple[str, str]]]
    source: str
    licence: str = NO_LICENCE

    def verb(self, lemma: str) -> Verb:
        return Verb(lemma, self.tables.get(lemma, ()))


def dataset_words(connection: Connection, name: str, lemmas: Iterable[str] | None = None) -> Words:
    info = loaded_dataset(connection, name)
    query = """
        select lemma, bundle, form from records
        where dataset = $dataset and pos like 'V%'
            and ($lemmas::varchar[] is null or nfc_normalize(lemma) in (select unnest($lemmas::varchar[])))
        order by file, line"""
    found = connection.execute(query, {"dataset": info["dataset"], "lemmas": None if lemmas is None else list(lemmas)})
    return Words(_by_lemma(found.fetchall()), info["dataset"], info["licence"])


def file_words(path: Path) -> Words:
    entries = [entry for entry in read_table(path).entries if (part_of_speech(entry.bundle) or "").startswith("V")]
    return Words(_by_lemma((entry.lemma, entry.bundle, entry.form) for entry in entries), path.name)


def bundled_words(grammar: Grammar) -> Words | None:
    """What is at hand with no database: the bundled table, or nothing at all for a grammar that needs none."""
    path = BUNDLED / f"{grammar.name}-words.tsv"
    if path.is_file():
        return file_words(path)._replace(source="the bundled forms (model-labelled)", licence="MIT")
    return None if grammar.needs_words else Words({}, "the lemmas alone", "MIT")


def default_words(grammar: Grammar, connection: Connection | None, lemmas: Iterable[str] | None = None) -> Words:
    """The first of the grammar's word-level datasets that is loaded, or else what is bundled."""
    if connection:
        loaded = connection.execute("select dataset from datasets where status = 'loaded'").fetchall()
        for name in grammar.word_datasets:
            if (name,) in loaded:
                return dataset_words(connection, name, lemmas)
    if words := bundled_words(grammar):
        return words
    commands = " or ".join(f"`morpholens add {name}`" for name in grammar.word_datasets)
    advice = f"Load one with {commands}." if commands else "Name one with --words."
    raise MorphoLensError(f"{grammar.title} clauses need a word-level table. {advice}")


def _by_lemma(rows: Iterable[tuple[str, str, str]]) -> dict[str, list[tuple[str, str]]]:
    tables = defaultdict(list)
    for lemma, bundle, form in rows:
        tables[normal(lemma)].append((bundle, form))
    return dict(tables)

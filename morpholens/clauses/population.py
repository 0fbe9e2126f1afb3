"""The tables that a sample is drawn from: generated ones, or a dataset's own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple, Protocol

from morpholens.clauses.recipe import Recipe
from morpholens.errors import Report
from morpholens.lexicon.items import usable_items
from morpholens.lexicon.names import loaded_dataset
from morpholens.sources.download import blob_id
from morpholens.store.connection import connect
from morpholens.systems.base import Item


class Table(Protocol):
    def __iter__(self) -> Iterator[Item]: ...

    def shuffled(self, random: Random) -> Iterator[Item]: ...


class StoredTable(list[Item]):
    def shuffled(self, random: Random) -> Iterator[Item]:
        return iter(random.sample(self, len(self)))


class Population(NamedTuple):
    name: str
    tables: Mapping[str, Table]  # by lemma
    origin: str = "data"
    description: str = ""
    dataset: str | None = None
    blobs: Sequence[str] = ()


def generated_population(recipe: Recipe, report: Report) -> Population:
    tables = {table.verb.lemma: table for table in recipe.tables(report)}
    name = f"{recipe.grammar.name}-generated"
    blobs = [blob_id(path.read_bytes()) for path in recipe.files if path != recipe.db]
    blobs += _blobs(recipe, [recipe.frames_from or "", recipe.words.source])
    return Population(name, tables, "generated", f"{name} ({recipe.provenance})", blobs=blobs)


def stored_population(recipe: Recipe, wanted: str) -> Population:
    """`ron:V` is the verbs of ron. The recipe only picks among the lemmas."""
    name, colon, pos = wanted.partition(":")
    with connect(recipe.db) as connection:
        info = loaded_dataset(connection, name)
        tables = stored_tables(usable_items(connection, info["dataset"], pos=pos.upper()))
    picked = {lemma: tables[lemma] for lemma in recipe.ranked(tables)[: recipe.top] if lemma in tables}
    label = info["dataset"] + colon + pos.upper()
    origin = info["kind"] if info["kind"] in ("generated", "reference") else "data"
    description = label if origin == "data" else f"{label} ({info['upstream']})"
    return Population(label, picked, origin, description, info["dataset"], _blobs(recipe, [info["dataset"]]))


def stored_tables(items: Iterable[Item]) -> dict[str, StoredTable]:
    tables: dict[str, StoredTable] = defaultdict(StoredTable)
    for item in items:
        tables[item.lemma].append(item)
    return dict(tables)


def _blobs(recipe: Recipe, datasets: list[str]) -> list[str]:
    if not recipe.db.exists():
        return []
    query = "select blob from dataset_files where list_contains(?, dataset) and blob is not null order by dataset, file"
    with connect(recipe.db) as connection:
        return [blob for (blob,) in connection.execute(query, [datasets]).fetchall()]

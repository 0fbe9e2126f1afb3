"""Generated tables as a dataset, written a batch at a time."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from morpholens.clauses.recipe import Recipe
from morpholens.clauses.tables import ClauseTable
from morpholens.errors import MorphoLensError
from morpholens.lexicon.loading import store_stream
from morpholens.lexicon.manage import check_name, editing
from morpholens.sources.catalogue import Source
from morpholens.sources.reader import Entry
from morpholens.store.connection import Row
from morpholens.systems.base import Item

KIND = "generated"
MOST_STORED = 5_000_000


def store_generated(
    database: Path, name: str, recipe: Recipe, tables: Sequence[ClauseTable], features: str = ""
) -> Row:
    """Store the rows under that name. Only an earlier generated dataset is replaced."""
    check_name(name)
    if too_many(tables, features, MOST_STORED):
        raise MorphoLensError(
            f"That is more than the limit of {MOST_STORED:,} clauses for one dataset. "
            "Pick fewer with --top, --verb or --features, or write them to a file with --output."
        )
    source = Source(name, KIND, recipe.grammar.name[:3], recipe.words.licence, recipe.provenance)
    with editing(database) as connection:
        if connection.execute("from datasets where dataset = ? and kind <> ?", [name, KIND]).fetchone():
            raise MorphoLensError(f"{name} holds data that was not generated. Choose another --name, or remove it.")
        summary = store_stream(
            connection, source, KIND, _entries(row for table in tables for row in table.rows(features))
        )
        if not summary["records"]:
            raise MorphoLensError("The word-level tables have none of the forms that these clauses need.")
    return summary


def too_many(tables: Sequence[ClauseTable], features: str, limit: int) -> bool:
    if sum(map(len, tables)) <= limit:
        return False
    cells = (cell for table in tables for cell in table.cells(features))
    return not features or next(islice(cells, limit, None), None) is not None


def _entries(items: Iterable[Item]) -> Iterator[Entry]:
    for line, (lemma, form, bundle, *_) in enumerate(items, 1):
        yield Entry(line, f"{lemma}\t{form}\t{bundle}", lemma, form, bundle)

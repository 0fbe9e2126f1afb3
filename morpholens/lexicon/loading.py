"""Putting a dataset into a database that is being written, and taking it out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from morpholens.lexicon.records import bundle_rows, distinct_records
from morpholens.sources.bundled import REFERENCE_LABEL, bundled_table, glossary
from morpholens.sources.catalogue import Source, language_names
from morpholens.sources.reader import Entry, Table
from morpholens.store.connection import Connection, Row
from morpholens.store.writing import insert
from morpholens.text.bundles import cell
from morpholens.text.language import bundled_settings, language

# Experiments keep their own copy of the items that they used, so they outlive a dataset.
DATASET_TABLES = (
    "datasets",
    "dataset_files",
    "records",
    "rejected_lines",
    "bundles",
    "audits",
    "audit_findings",
    "cell_entropies",
)
STREAMED_AT_ONCE = 20_000


class File(NamedTuple):
    name: str
    table: Table
    blob: str | None = None
    url: str | None = None


def store_dataset(connection: Connection, source: Source, files: Iterable[File], settings: str | None = None) -> Row:
    """Replace the dataset of that name, and return its row of `datasets`."""
    settings = bundled_settings(source.language) if settings is None else settings
    files = list(files)
    entries = ((file.name, entry) for file in files for entry in file.table.entries)
    records = distinct_records(entries, language(settings))
    bundles = bundle_rows(Counter(records["bundle"].to_pylist()))
    rejected = [{"file": file.name, **line._asdict()} for file in files for line in file.table.rejected]
    file_rows = [{"file": file.name, "blob": file.blob, "url": file.url, "lines": _lines(file.table)} for file in files]
    summary = _provenance(source) | {
        "status": "loaded",
        "records": len(records),
        "lemmas": len(records["lemma"].unique()),
        "cells": len({row["cell"] for row in bundles}),
        "lines": sum(_lines(file.table) for file in files),
        "duplicates": sum(len(file.table.entries) for file in files) - len(records),
        "blank_lines": sum(file.table.blank for file in files),
        "rejected": len(rejected),
        "settings": settings,
    }
    delete_dataset(connection, source.name)
    insert(connection, "datasets", [summary])
    for table, rows in (
        ("records", records),
        ("bundles", bundles),
        ("rejected_lines", rejected),
        ("dataset_files", file_rows),
    ):
        insert(connection, table, rows, dataset=source.name)
    return summary


def store_stream(connection: Connection, source: Source, file: str, entries: Iterable[Entry]) -> Row:
    """Like `store_dataset`, for more entries than memory holds. No triple may come twice."""
    settings = bundled_settings(source.language)
    delete_dataset(connection, source.name)
    lemmas: set[str] = set()
    counts: Counter[str] = Counter()
    for batch in _batches(entries):
        records = distinct_records(((file, entry) for entry in batch), language(settings))
        insert(connection, "records", records, dataset=source.name)
        lemmas.update(entry.lemma for entry in batch)
        counts.update(entry.bundle for entry in batch)
    for counted in _batches(counts.items()):
        insert(connection, "bundles", bundle_rows(Counter(dict(counted))), dataset=source.name)
    ((cells,),) = connection.execute(
        "select count(distinct cell) from bundles where dataset = ?", [source.name]
    ).fetchall()
    summary = _provenance(source) | {"status": "loaded", "settings": settings, "lemmas": len(lemmas), "cells": cells}
    summary |= {"records": counts.total(), "lines": counts.total(), "duplicates": 0, "blank_lines": 0, "rejected": 0}
    insert(connection, "datasets", [summary])
    insert(connection, "dataset_files", [{"file": file, "lines": counts.total()}], dataset=source.name)
    return summary


def store_missing(connection: Connection, source: Source, problem: str) -> None:
    """List a dataset as missing, unless an earlier load of it is there to keep."""
    connection.execute("delete from datasets where dataset = ? and status = 'missing'", [source.name])
    if not connection.execute("from datasets where dataset = ?", [source.name]).fetchone():
        insert(connection, "datasets", [_provenance(source) | {"status": "missing", "records": 0, "problem": problem}])


def delete_dataset(connection: Connection, name: str) -> None:
    for table in DATASET_TABLES:
        connection.execute(f"delete from {table} where dataset = ?", [name])


def store_bundled_tables(connection: Connection) -> None:
    connection.execute("delete from glossary; delete from reference_segmentations")
    tags = [
        row | {"in_schema": row["in_schema"] == "yes", "position": position}
        for position, row in enumerate(glossary().values())
    ]
    insert(connection, "glossary", tags)
    segmentations = [
        row
        | {"form": row["morphemes"].replace("-", ""), "cell": cell(row["bundle"])}
        | {"difficulty": row["difficulty"] or None}
        for row in bundled_table("reference/segmentations.tsv")
    ]
    insert(connection, "reference_segmentations", segmentations, label=REFERENCE_LABEL)


def _provenance(source: Source) -> Row:
    return {
        "dataset": source.name,
        "language": source.language,
        "language_name": language_names().get(source.language or ""),
        "kind": source.kind,
        "licence": source.licence,
        "repository": source.pins[0].repo if source.pins else None,
        "commit": source.pins[0].commit if source.pins else None,
        "upstream": source.upstream,
    }


def _batches(values: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(values)
    return iter(lambda: list(islice(rest, STREAMED_AT_ONCE)), [])


def _lines(table: Table) -> int:
    return len(table.entries) + len(table.rejected) + table.blank

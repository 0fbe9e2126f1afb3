"""Storing outside predictions: as a new experiment, or beside the systems of one that has the same test items."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from morpholens.errors import MorphoLensError
from morpholens.experiment.jobs import Outcome
from morpholens.experiment.splits import Split
from morpholens.experiment.tables import CONFIGURATION, Run, Scored, result_tables, statistics_tables, store_experiment
from morpholens.experiment.tasks import Key, accepted_answers, answer, canonical, key
from morpholens.lexicon.items import usable_items
from morpholens.lexicon.manage import editing
from morpholens.store.connection import Connection, Row, rows
from morpholens.store.writing import insert
from morpholens.systems.base import Item

_SPLIT = "experiment = $experiment and dataset = $dataset and task = $task and split = $split"


def store_scores(database: Path, name: str, settings: Row, runs: Sequence[Run], outcomes: Sequence[Outcome]) -> None:
    with editing(database) as connection:
        stored = _stored_splits(connection, name)
        if not stored:
            store_experiment(connection, name, "Outside predictions", settings, result_tables(runs, outcomes))
            return
        for run, outcome in zip(runs, outcomes, strict=True):
            _add_run(connection, name, _place(connection, name, run, stored), run, outcome)
        connection.execute("delete from intervals where experiment = $1", [name])
        connection.execute("delete from comparisons where experiment = $1", [name])
        for table, found in statistics_tables(_scored(connection, name)).items():
            insert(connection, table, found, experiment=name)


def _stored_splits(connection: Connection, name: str) -> list[Split]:
    query = """
        select dataset, split, seed, task, part, lemma, form, bundle,
            coalesce(source_form, ''), coalesce(source_bundle, '')
        from split_items where experiment = ? order by item"""
    parts: dict[tuple, dict[str, list[Item]]] = defaultdict(lambda: defaultdict(list))
    for dataset, split, seed, task, part, *fields in connection.execute(query, [name]).fetchall():
        parts[dataset, split, seed, task][part].append(Item(*fields))
    return [
        Split(dataset, split, seed, items["train"], items["test"], task, items["dev"])
        for (dataset, split, seed, task), items in sorted(parts.items())
    ]


def _place(connection: Connection, name: str, run: Run, stored: list[Split]) -> Run:
    """The stored split with the same test items, and the training size that the outside system had."""
    wanted = _test_items(run.split)
    for split in stored:
        if split.task == run.split.task and len(split.test) == len(run.split.test) and _test_items(split) == wanted:
            query = f"select distinct train_size from runs where {_SPLIT}"
            sizes = sorted(row[0] for row in connection.execute(query, _labels(name, split)).fetchall())
            if run.train_size in sizes or sizes == [None] or (run.train_size is None and len(sizes) == 1):
                return Run(split, run.train_size if run.train_size in sizes else sizes[0], run.system)
            raise MorphoLensError(f"{name} was trained on {sizes} items. Give --train a file of one of those sizes.")
    raise MorphoLensError(
        f"The experiment {name} exists, and has other test items than {run.split.dataset}. Choose another --name."
    )


def _add_run(connection: Connection, name: str, placed: Run, run: Run, outcome: Outcome) -> None:
    split = placed.split
    this_run = f"{_SPLIT} and seed = $seed and train_size is not distinct from $size"
    labels = _labels(name, split) | {"seed": split.seed, "size": placed.train_size}
    own = labels | {"system": run.system}
    # Only our own runs are timed.
    if connection.execute(f"from runs where {this_run} and system = $system and seconds is not null", own).fetchone():
        raise MorphoLensError(
            f"{name} already has our own run of {run.system}. Rename the predictions' file or folder."
        )
    for table in ("runs", "predictions"):
        connection.execute(f"delete from {table} where {this_run} and system = $system", own)
    given = dict(zip(run.split.test, outcome.answers, strict=True))
    by_item = {(key(item, split.task), _gold(item, split.task)): text for item, text in given.items()}
    answers = [by_item[key(item, split.task), _gold(item, split.task)] for item in split.test]
    if split.name != run.split.name:  # a sampled split accepts the variants of its whole dataset
        split = replace(split, accepted=_accepted(connection, name, split))
    tables = result_tables([placed._replace(split=split)], [outcome._replace(answers=answers)])
    for table in ("runs", "predictions"):
        insert(connection, table, tables[table], experiment=name)


def _accepted(connection: Connection, name: str, split: Split) -> dict[Key, set[str]]:
    query = "select source_dataset from experiment_datasets where experiment = ? and dataset = ?"
    source = connection.execute(query, [name, split.dataset]).fetchall()[0][0]
    return accepted_answers(split.test, [*split.test, *usable_items(connection, source)], split.task)


def _scored(connection: Connection, name: str) -> Scored:
    query = """
        select dataset, task, split, train_size, system, seed,
            list(lemma order by item) as lemma, list(source_form order by item) as source_form,
            list(correct order by item) as correct, list(variant_correct order by item) as variant_correct
        from predictions where experiment = ?
        group by all order by min(rowid)"""
    return [
        ({label: row[label] for label in CONFIGURATION}, row["system"], row["seed"], row)
        for row in rows(connection, query, [name])
    ]


def _labels(name: str, split: Split) -> Row:
    return {"experiment": name, "dataset": split.dataset, "task": split.task, "split": split.name}


def _test_items(split: Split) -> Counter:
    return Counter((key(item, split.task), _gold(item, split.task)) for item in split.test)


def _gold(item: Item, task: str) -> str:
    return canonical(answer(item, task), task)

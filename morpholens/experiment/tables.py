"""From finished runs to the rows of the result tables, and storing them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from morpholens.experiment.bootstrap import Bootstrap
from morpholens.experiment.jobs import Outcome
from morpholens.experiment.scoring import Columns, Scorer
from morpholens.experiment.splits import Split
from morpholens.resources import VERSION
from morpholens.store.connection import Connection, Row
from morpholens.store.writing import insert

RESULT_TABLES = ("experiments", "experiment_datasets", "split_items", "runs", "predictions", "intervals", "comparisons")

CONFIGURATION = ("dataset", "task", "split", "train_size")

Tables = dict[str, Any]
Scored = list[tuple[Row, str, int, Columns]]  # configuration, system, seed and scored items


class Run(NamedTuple):
    split: Split
    train_size: int | None
    system: str

    def configuration(self) -> Row:
        return dict(
            zip(CONFIGURATION, (self.split.dataset, self.split.task, self.split.name, self.train_size), strict=True)
        )


def result_tables(runs: Sequence[Run], outcomes: Sequence[Outcome]) -> Tables:
    splits = list({id(run.split): run.split for run in runs}.values())
    scorers: dict[tuple[int, int | None], Scorer] = {}
    run_rows, predictions = [], []
    scored: Scored = []
    for run, outcome in zip(runs, outcomes, strict=True):
        labels = run.configuration() | {"system": run.system, "seed": run.split.seed}
        run_rows.append(
            labels | {"seconds": outcome.seconds, "cpu_seconds": outcome.cpu_seconds, "error": outcome.error}
        )
        if outcome.error is None:
            if (shared := (id(run.split), run.train_size)) not in scorers:
                scorers[shared] = Scorer(
                    run.split, None if run.train_size is None else run.split.train[: run.train_size]
                )
            columns = scorers[shared].item_columns | scorers[shared].score(outcome.answers)
            predictions.append(_labelled(columns | {"probability": list(outcome.probabilities)}, labels))
            scored.append((run.configuration(), run.system, run.split.seed, columns))
    return statistics_tables(scored) | {
        "runs": run_rows,
        "predictions": _stacked(predictions),
        "split_items": _stacked(part for split in splits for part in _split_items(split)),
        "experiment_datasets": _datasets(splits),
    }


def statistics_tables(scored: Scored) -> Tables:
    configurations: dict[tuple, dict[str, dict[int, Columns]]] = defaultdict(lambda: defaultdict(dict))
    for configuration, system, seed, columns in scored:
        configurations[tuple(configuration.items())][system][seed] = columns
    tables: Tables = {"intervals": [], "comparisons": []}
    for labels, systems in configurations.items():
        # Only systems that finished the same seeds answered the same items, and can be paired.
        for seeds in dict.fromkeys(tuple(sorted(by_seed)) for by_seed in systems.values()):
            paired = {
                system: [by_seed[seed] for seed in seeds]
                for system, by_seed in systems.items()
                if set(by_seed) == set(seeds)
            }
            for name, rows in zip(tables, statistics(paired), strict=True):
                tables[name] += [dict(labels) | row for row in rows]
    return tables


def statistics(systems: dict[str, list[Columns]]) -> tuple[list[Row], list[Row]]:
    """Intervals and paired differences for systems that answered the same items. A lemma is one cluster."""

    def pooled(column: str) -> np.ndarray:
        return np.column_stack([np.concatenate([part[column] for part in parts]) for parts in systems.values()])

    names = list(systems)
    # Reinflection files have no lemmas; there, items that share a source form are a cluster.
    lemmas = np.array(
        [
            lemma or source
            for part in systems[names[0]]
            for lemma, source in zip(part["lemma"], part["source_form"], strict=True)
        ]
    )
    correct = pooled("correct")
    strict, variant = Bootstrap(correct, lemmas), Bootstrap(pooled("variant_correct"), lemmas)
    by_item = Bootstrap(correct, np.arange(len(lemmas)))
    bounds = ("ci_low", "ci_high", "variant_ci_low", "variant_ci_high")
    intervals = [
        {"system": name} | dict(zip(bounds, (*strict.interval(index), *variant.interval(index)), strict=True))
        for index, name in enumerate(names)
    ]
    comparisons = []
    for baseline, system in combinations(range(len(names)), 2):
        row = {"system": names[system], "baseline": names[baseline]}
        for prefix, bootstrap in (("", strict), ("item_", by_item), ("variant_", variant)):
            row |= {prefix + name: value for name, value in bootstrap.compare(system, baseline)._asdict().items()}
        del row["item_difference"]
        comparisons.append(row)
    return intervals, comparisons


def store_experiment(connection: Connection, name: str, description: str, settings: Row, tables: Tables) -> None:
    """Replace the experiment of this name, and no other."""
    header = {
        "description": description or None,
        "settings": json.dumps(settings, ensure_ascii=False),
        "version": VERSION,
    }
    delete_experiment(connection, name)
    for table, rows in (tables | {"experiments": [header]}).items():
        insert(connection, table, rows, experiment=name)


def delete_experiment(connection: Connection, name: str) -> None:
    for table in RESULT_TABLES:
        connection.execute(f"delete from {table} where experiment = ?", [name])


def _split_items(split: Split) -> Iterable[pa.Table]:
    labels = {"dataset": split.dataset, "task": split.task, "split": split.name, "seed": split.seed}
    for part, items in (("train", split.train), ("dev", split.dev), ("spare", split.spare), ("test", split.test)):
        if items:
            columns: Columns = dict(zip(items[0]._fields, map(list, zip(*items, strict=True)), strict=True))
            columns |= {name: [value or None for value in columns[name]] for name in ("source_form", "source_bundle")}
            yield _labelled(columns | {"item": list(range(len(items)))}, labels | {"part": part})


def _datasets(splits: Sequence[Split]) -> list[Row]:
    rows: dict[str, Row] = {}
    for split in splits:
        shown = {name: getattr(split, name) for name in ("dataset", "source_dataset", "demonstration", "raw")}
        blobs = rows.setdefault(split.dataset, shown | {"blobs": []})["blobs"]
        blobs += [blob for blob in split.blobs if blob not in blobs]
    return list(rows.values())


def _labelled(columns: Columns, labels: Row) -> pa.Table:
    return pa.table(columns | {name: pa.repeat(value, len(columns["item"])) for name, value in labels.items()})


def _stacked(parts: Iterable[pa.Table]) -> pa.Table | list[Row]:
    tables = list(parts)
    return pa.concat_tables(tables, promote_options="default").combine_chunks() if tables else []

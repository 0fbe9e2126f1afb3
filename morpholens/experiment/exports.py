"""What to export of a stored experiment, as file names and the queries that fill them."""

import json
import re
from pathlib import PurePath
from typing import Any, NamedTuple

from morpholens.errors import MorphoLensError
from morpholens.lexicon.attribution import attribution
from morpholens.store.connection import Connection, rows

EXPERIMENT_TABLES = (
    "experiments",
    "experiment_datasets",
    "results",
    "comparisons",
    "breakdowns",
    "runs",
    "predictions",
    "split_items",
)


class Part(NamedTuple):
    name: PurePath  # without an extension
    query: str
    parameters: dict[str, Any]


def experiment_parts(experiment: str) -> list[Part]:
    query = "from {} where experiment = $experiment order by all"
    return [Part(PurePath(table), query.format(table), {"experiment": experiment}) for table in EXPERIMENT_TABLES]


def split_parts(connection: Connection, experiment: str, wanted: dict[str, Any]) -> list[Part]:
    """train, dev and test of each configuration and seed with the wanted values, in folders if there are several."""
    stored = "select distinct dataset, task, split, train_size, seed from runs where experiment = ? order by all"
    chosen = [
        labels
        for labels in rows(connection, stored, [experiment])
        if all(value in (None, labels[name]) for name, value in wanted.items())
    ]
    if not chosen:
        raise MorphoLensError(f"{experiment} has no such split. Its rows in the view `results` show those that it has.")
    parts = []
    for labels in chosen:
        names = (labels["dataset"], f"{labels['task']}-{labels['split']}-n{labels['train_size']}-seed{labels['seed']}")
        folder = PurePath(*(re.sub(r"[^\w-]", "-", name) for name in names)) if len(chosen) > 1 else PurePath()
        columns = (
            "source_bundle, source_form, bundle, form" if labels["task"] == "reinflection" else "lemma, form, bundle"
        )
        query = f"""
            select {columns} from split_items
            where experiment = $experiment and dataset = $dataset and task = $task and split = $split and seed = $seed
                and part in $parts and (part <> 'train' or item < $train_size)
            order by item"""
        for file, sources in (("train", ["train"]), ("dev", ["dev", "spare"]), ("test", ["test"])):
            parameters = labels | {"experiment": experiment, "parts": sources}
            if connection.execute(f"{query} limit 1", parameters).fetchone():
                parts.append(Part(folder / file, query, parameters))
    return parts


def experiment_attribution(connection: Connection, experiment: str) -> str:
    stored = dict(connection.execute("select experiment, settings from experiments").fetchall())
    if experiment not in stored:
        raise MorphoLensError(f"There is no experiment {experiment!r}. Stored: {', '.join(sorted(stored)) or 'none'}.")
    used = rows(connection, "from experiment_datasets where experiment = ? order by dataset", [experiment])
    origin = json.loads(stored[experiment]).get("benchmark") or "files"
    lines = [
        f"- {row['dataset']}: from {row['source_dataset'] or origin}, git blobs {', '.join(row['blobs'])}\n"
        for row in used
    ]
    credit = attribution(connection, [row["source_dataset"] for row in used])
    return f"{credit}The experiment {experiment} used:\n{''.join(lines)}"

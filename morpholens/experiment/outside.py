"""Scoring predictions that another tool made, with the scorer and statistics that our own systems get."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import duckdb

from morpholens.errors import MorphoLensError, Report
from morpholens.experiment.given import SPLIT_NAME
from morpholens.experiment.jobs import Outcome
from morpholens.experiment.pairing import TRAIN_ENDINGS, by_set, files_in, gold_by_name, match, system_files
from morpholens.experiment.scoring import Columns
from morpholens.experiment.splits import Split
from morpholens.experiment.tables import Run, Tables, result_tables, statistics
from morpholens.experiment.tasks import key
from morpholens.lexicon.items import read_items
from morpholens.sources.download import blob_id
from morpholens.sources.reader import ReadOptions
from morpholens.store.connection import Row, rows

_SUMMARY = """
    select system, count(*) as items, 100 * avg(correct::int) as accuracy,
        100 * avg(variant_correct::int) as variant_accuracy, avg(edit_distance) as edit_distance {extras}
    from predictions group by system"""
_OVERLAP_CLASSES = {
    "both_seen": "lemma_seen and bundle_seen",
    "lemma_seen_only": "lemma_seen and not bundle_seen",
    "bundle_seen_only": "not lemma_seen and bundle_seen",
    "neither_seen": "not lemma_seen and not bundle_seen",
}


class Scores(NamedTuple):
    systems: list[Row]  # pooled over all the gold files
    comparisons: list[Row]
    runs: list[Run]
    outcomes: list[Outcome]


def score_files(
    gold: Sequence[Path],
    predictions: Sequence[Path],
    train: Sequence[Path],
    task: str,
    options: ReadOptions,
    report: Report,
) -> Scores:
    gold_files = gold_by_name(gold)
    systems = {}
    for system, files in system_files(predictions, list(gold_files)).items():
        systems[system] = by_set(files, list(gold_files))
        if not systems[system]:
            raise MorphoLensError(f"No file of {system} is named after a gold file ({', '.join(gold_files)}).")
        if unused := [file.name for file in files if file not in systems[system].values()]:
            report(f"{system}: no gold file goes with {', '.join(unused)}.")
    train_files = by_set(files_in(train, TRAIN_ENDINGS), list(gold_files))
    if train and (untrained := [name for name in gold_files if name not in train_files]):
        raise MorphoLensError(f"No training file is named after the gold set {untrained[0]}.")

    runs, outcomes, splits = [], [], []
    gaps: dict[str, dict[str, int]] = defaultdict(lambda: {"missing": 0, "surplus": 0})
    for name, gold_file in gold_files.items():
        split = _split(name, gold_file, train_files.get(name), task, options, report)
        splits.append(split)
        for system, assigned in systems.items():
            predicted = read_items(assigned[name], options, report, need_form=False) if name in assigned else []
            matched = match(split.test, predicted, task)
            if predicted and not any(matched.answers):
                raise MorphoLensError(
                    f"{assigned[name]} answers no item of {gold_file}. Each line needs the item's lemma and bundle "
                    "beside the predicted form; --columns names their order."
                )
            gaps[system]["missing"] += matched.missing
            gaps[system]["surplus"] += matched.surplus
            runs.append(Run(split, len(split.train) if train else None, system))
            outcomes.append(Outcome(matched.answers, [None] * len(split.test)))
    summaries, comparisons = _pooled(result_tables(runs, outcomes), list(systems), task, with_overlap=bool(train))
    leakage = _leakage(splits) if train else {}
    return Scores([row | gaps[row["system"]] | leakage for row in summaries], comparisons, runs, outcomes)


def _split(name: str, gold: Path, train: Path | None, task: str, options: ReadOptions, report: Report) -> Split:
    test = read_items(gold, options, report)
    if task != "reinflection" and not test[0].lemma:
        raise MorphoLensError(f"{gold} holds pairs of forms and no lemmas. Add --task reinflection.")
    blobs = [blob_id(file.read_bytes()) for file in (train, gold) if file]
    split = Split(name, SPLIT_NAME, 1, (), test, task, blobs=blobs)
    return replace(split, train=read_items(train, options, report)) if train else split


def _pooled(tables: Tables, systems: list[str], task: str, *, with_overlap: bool) -> tuple[list[Row], list[Row]]:
    connection = duckdb.connect().register("predictions", tables["predictions"])
    extras = ", 100 * avg(feature_f1) as feature_f1" if task == "analysis" else ""
    for name, condition in _OVERLAP_CLASSES.items() if with_overlap else ():
        extras += (
            f", count(*) filter ({condition}) as {name}_items, 100 * avg(correct::int) filter ({condition}) as {name}"
        )
    summaries = {row["system"]: row for row in rows(connection, _SUMMARY.format(extras=extras))}
    # A lemma of one language is not the same lemma in another.
    query = """
        select dataset || ' ' || coalesce(nullif(lemma, ''), source_form::varchar) as lemma,
            source_form, correct, variant_correct
        from predictions where system = $system order by dataset, item"""
    answered: dict[str, list[Columns]] = {
        system: [connection.sql(query, params={"system": system}).to_arrow_table().to_pydict()] for system in systems
    }
    intervals, comparisons = statistics(answered)
    return [
        summaries[row["system"]] | {"ci_low": row["ci_low"], "ci_high": row["ci_high"]} for row in intervals
    ], comparisons


def _leakage(splits: Sequence[Split]) -> Row:
    """Test items whose question, or whose question and answer, the training file holds."""
    questions = answers = 0
    for split in splits:
        asked = {key(item, split.task) for item in split.train}
        answered = {(key(item, split.task), item.lemma, item.form) for item in split.train}
        questions += sum(key(item, split.task) in asked for item in split.test)
        answers += sum((key(item, split.task), item.lemma, item.form) in answered for item in split.test)
    return {"leaked_questions": questions, "leaked_answers": answers}

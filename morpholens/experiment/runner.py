"""The one runner: every system on every split, scored and stored."""

from collections.abc import Sequence
from contextlib import closing
from itertools import product
from pathlib import Path
from typing import NamedTuple

from morpholens.errors import MorphoLensError, Report
from morpholens.experiment import checkpoints
from morpholens.experiment.jobs import Job, Outcome
from morpholens.experiment.progress import Progress
from morpholens.experiment.splits import Split
from morpholens.experiment.tables import Run, Tables, result_tables, store_experiment
from morpholens.experiment.tasks import example, question
from morpholens.experiment.workers import run_locally, run_on_cluster
from morpholens.lexicon.manage import editing
from morpholens.store.connection import Row, connect
from morpholens.systems.base import Context
from morpholens.systems.registry import check_usable


class Resources(NamedTuple):
    """Where runs happen. The number of workers and the scheduler never change a result."""

    workers: int | None = None
    scheduler: str | None = None
    device: str = "cpu"


def run_experiment(
    database: Path,
    name: str,
    splits: Sequence[Split],
    systems: Sequence[str],
    report: Report,
    *,
    description: str = "",
    settings: Row | None = None,
    effort: str = "normal",
    resources: Resources = Resources(),  # noqa: B008
) -> Tables:
    """Run, score and store. A failed run is a row of `runs` with its error; if all fail, nothing is stored."""
    if database.exists():
        connect(database).close()  # refuse an unusable file before the training, not after it
    for system, task in product(systems, {split.task for split in splits}):
        check_usable(system, task)
    runs = [
        Run(split, size, system) for split in splits for size in split.sizes or [len(split.train)] for system in systems
    ]
    kept = checkpoints.Checkpoints(database, name)
    outcomes = _outcomes(runs, _jobs(runs, effort, resources.device), kept, resources, report)
    errors = [outcome.error for outcome in outcomes if outcome.error]
    if len(errors) == len(runs):
        raise MorphoLensError(f"Every run failed, so nothing was stored. The first: {errors[0]}")
    tables = result_tables(runs, outcomes)
    try:
        with editing(database) as connection:
            store_experiment(connection, name, description, (settings or {}) | {"effort": effort}, tables)
    except MorphoLensError as error:
        raise MorphoLensError(f"{error}\nThe finished runs are kept: repeat the command to store them.") from error
    if not errors:
        kept.clear()
    return tables


def _jobs(runs: Sequence[Run], effort: str, device: str) -> list[Job]:
    seen = {}
    jobs = []
    for split, size, system in runs:
        if id(split) not in seen:
            train, dev = ([example(item, split.task) for item in items] for items in (split.train, split.dev))
            questions = [question(item, split.task) for item in split.test]
            seen[id(split)] = Context(split.seed, split.task, effort, device, dev), train, questions
        context, train, questions = seen[id(split)]
        jobs.append(Job(system, context, train[:size], questions))
    return jobs


def _outcomes(
    runs: Sequence[Run], jobs: Sequence[Job], kept: checkpoints.Checkpoints, resources: Resources, report: Report
) -> list[Outcome]:
    files = [kept.file_for(job) for job in jobs]
    outcomes = {index: outcome for index, file in enumerate(files) if (outcome := checkpoints.load(file))}
    if outcomes:
        report(f"Resuming: {len(outcomes):,} of {len(jobs):,} runs were finished before.")
    if waiting := {index: job for index, job in enumerate(jobs) if index not in outcomes}:
        progress = Progress(waiting.values(), report)
        workers, scheduler, _ = resources
        with closing(run_on_cluster(waiting, scheduler) if scheduler else run_locally(waiting, workers)) as finished:
            for index, outcome in finished:
                outcomes[index] = outcome
                if outcome.error:
                    split, size, system = runs[index]
                    run = f"{system} on {split.dataset}, {split.name}, n = {size}, seed {split.seed}"
                    report(f"Failed: {run}: {outcome.error}")
                else:
                    checkpoints.save(files[index], outcome)
                progress.finished(jobs[index], outcome)
    return [outcomes[index] for index in range(len(jobs))]

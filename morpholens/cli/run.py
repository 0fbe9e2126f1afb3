"""The `morpholens-run` command. Workers import this module too, so its heavy imports wait until it runs."""

from dataclasses import asdict
from itertools import product
from pathlib import Path
from typing import Any

import click

from morpholens.cli.common import Command, db_option, device_option, effort_option, format_option, note, reading_options
from morpholens.cli.output import print_result
from morpholens.errors import MorphoLensError
from morpholens.experiment.plan import load_plan, make_plan, named_experiments
from morpholens.experiment.splits import SPLITS
from morpholens.experiment.tasks import TASKS
from morpholens.sources.reader import ReadOptions
from morpholens.store.connection import connect, rows
from morpholens.systems.devices import check_device
from morpholens.systems.registry import SYSTEMS, check_usable

FILE_NAME = click.Path(exists=True, dir_okay=False)
SUMMARY = """
    select experiment, dataset, task, split, train_size, system, seeds, items, accuracy, ci_low, ci_high,
        variant_accuracy, edit_distance, feature_f1
    from results where experiment = $name
    qualify $everything or train_size = max(train_size) over (partition by dataset, task, split)
    order by all"""


@click.command(
    cls=Command,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=f"Experiments: {', '.join(named_experiments())}.\n\nSystems: {', '.join(SYSTEMS)}.",
)
@click.argument("experiment", required=False)
@click.option("--name", help="The name to store it under. It replaces only an experiment of that name.")
@click.option("--dataset", "datasets", multiple=True, help="A loaded dataset, or one part of speech of it: ron:V.")
@click.option("--system", "systems", multiple=True, help="One of ours, or your own class as module:Class.")
@click.option("--split", "splits", multiple=True, type=click.Choice(SPLITS), help="What the test set holds out.")
@click.option("--size", "sizes", multiple=True, type=int, help="The number of training items.")
@click.option("--seed", "seeds", multiple=True, type=int, help="Seeds the sampling and the system.")
@click.option("--task", "tasks", multiple=True, type=click.Choice(TASKS), help="Default: inflection.")
@click.option("--per-lemma", type=int, help="The most triples sampled from one lemma. Default: 10.")
@click.option("--exclude-flagged", is_flag=True, help="Leave out the records that the audit flags.")
@click.option("--train", type=FILE_NAME, help="A training file, instead of a dataset.")
@click.option("--test", type=FILE_NAME, help="The test file that goes with --train.")
@click.option("--dev", type=FILE_NAME, help="A development file, which a system may use for selection.")
@click.option("--workers", type=click.IntRange(1), help="How many cores to use. Default: all.")
@click.option("--scheduler", metavar="ADDRESS", help="Send the runs to a dask.distributed cluster.")
@device_option
@effort_option
@reading_options
@format_option
@db_option
def main(
    experiment: str | None,
    db: Path,
    style: str,
    workers: int | None,
    scheduler: str | None,
    device: str,
    **options: Any,
) -> None:
    """Run EXPERIMENT (a name or a TOML file; by default `rules`) and store its results. Options override it."""
    from morpholens.experiment.given import benchmark_splits, file_splits
    from morpholens.experiment.protocol import sampled_splits
    from morpholens.experiment.runner import Resources, run_experiment

    reading = ReadOptions(*(options.pop(name) for name in ReadOptions._fields))
    overrides = {name: value for name, value in options.items() if value is not False and value not in (None, ())}
    if "train" in overrides and {"datasets", "splits"} & set(overrides):
        raise click.UsageError("--train and --test are a split already: leave out --dataset and --split.")
    if experiment is None and overrides:
        overrides = {"name": "custom", "description": ""} | overrides  # so that trying an option never replaces `rules`
    plan = (
        make_plan(overrides)
        if experiment is None and "train" in overrides
        else load_plan(experiment or "rules", overrides)
    )
    for system, task in product(plan.systems, plan.tasks):
        check_usable(system, task)
    if scheduler is None:
        check_device(device)

    if plan.train:
        splits = file_splits(plan, reading, note)
    elif plan.benchmark:
        splits = benchmark_splits(plan, note)
    else:
        bundled = (experiment or "rules") in named_experiments() and "datasets" not in overrides
        splits = sampled_splits(db, plan, note, optional=bundled)
    tables = run_experiment(
        db,
        plan.name,
        splits,
        plan.systems,
        note,
        description=plan.description,
        settings=asdict(plan) | {"device": device},
        effort=plan.effort,
        resources=Resources(workers, scheduler, device),
    )

    connection = connect(db)
    print_result(connection.execute(SUMMARY, {"name": plan.name, "everything": style != "table"}), style)
    if plan.benchmark:
        for pooled in rows(connection, "from pooled_results where experiment = ? order by all", [plan.name]):
            note(
                "{system}, {task}: {accuracy:.2f} pooled, {macro_accuracy:.2f} averaged over {datasets} sets".format(
                    **pooled
                )
            )
    note(f"Stored the experiment {plan.name!r} in {db}")
    if failed := sum(run["error"] is not None for run in tables["runs"]):
        raise MorphoLensError(
            f"{failed} of {len(tables['runs'])} runs failed. Repeating the command retries only those."
        )

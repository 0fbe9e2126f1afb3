"""score."""

from pathlib import Path
from typing import Any

import click

from morpholens.cli.common import Command, ManyValues, db_option, format_option, note, reading_options
from morpholens.cli.output import print_rows
from morpholens.experiment.tasks import TASKS
from morpholens.sources.reader import ReadOptions

GAPS = "{system}: {missing:,} items have no prediction and count as wrong; {surplus:,} lines answer no item."
LEAKAGE = "Leaked into training: {leaked_questions:,} of {items:,} test questions, {leaked_answers:,} with the answer."
DIFFERENCE = "{system} - {baseline}: {difference:+.2f} (95% CI {ci_low:+.2f} to {ci_high:+.2f}, p = {p_value:.3f})"
FILES: dict[str, Any] = {"cls": ManyValues, "type": click.Path(path_type=Path, exists=True), "metavar": "PATH..."}


@click.command(cls=Command)
@click.option("--gold", required=True, help="Files of right answers, or folders of them.", **FILES)
@click.option("--predictions", required=True, help="A file or a folder for each system.", **FILES)
@click.option("--train", help="The training files, for overlap classes and leakage.", **FILES)
@click.option("--task", type=click.Choice(TASKS), default="inflection", help="Default: inflection.")
@click.option("--name", help="Store the scores in this experiment, beside any systems run on the same test items.")
@click.option("--comparisons", "pairs", is_flag=True, help="Print a row for each pair of systems instead.")
@reading_options
@format_option
@db_option
def score(
    gold: tuple[Path, ...],
    predictions: tuple[Path, ...],
    train: tuple[Path, ...],
    task: str,
    name: str | None,
    pairs: bool,
    style: str,
    db: Path,
    **reading: str | None,
) -> None:
    """Score any model's predictions, matched to the gold items by lemma and bundle."""
    from morpholens.experiment.merging import store_scores
    from morpholens.experiment.outside import score_files

    scores = score_files(gold, predictions, train, task, ReadOptions(**reading), note)
    print_rows(scores.comparisons if pairs else scores.systems, style)
    for row in scores.systems:
        if row["missing"] or row["surplus"]:
            note(GAPS.format(**row))
    if train:
        note(LEAKAGE.format(**scores.systems[0]))
    for row in () if pairs else scores.comparisons:
        note(DIFFERENCE.format(**row))
    if name:
        settings = {"gold": [path.name for path in gold], "train": [path.name for path in train], "task": task}
        store_scores(db, name, settings, scores.runs, scores.outcomes)
        note(f"Stored in the experiment {name!r} in {db}")

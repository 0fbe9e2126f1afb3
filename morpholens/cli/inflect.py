"""inflect."""

from pathlib import Path

import click

from morpholens.cli.common import (
    FILE,
    Command,
    db_option,
    device_option,
    effort_option,
    format_option,
    note,
    reading_options,
)
from morpholens.cli.lookup import open_lexicon
from morpholens.cli.output import print_rows
from morpholens.lexicon import inflection
from morpholens.lexicon.items import read_items
from morpholens.lexicon.models import model_of
from morpholens.sources.reader import ReadOptions
from morpholens.store.connection import Row


@click.command(cls=Command)
@click.argument("dataset")
@click.argument("lemma", required=False)
@click.argument("features", required=False)
@click.option("--file", type=FILE, help="A table of requests, with a lemma and a bundle on each line.")
@click.option("--pos", help="The part of speech whose paradigm to complete, for a lemma that is not stored.")
@click.option("--train", is_flag=True, help="Only train and cache the model, for the explorer to use.")
@effort_option
@device_option
@reading_options
@format_option
@db_option
def inflect(
    dataset: str,
    lemma: str | None,
    features: str | None,
    file: Path | None,
    pos: str | None,
    train: bool,
    effort: str | None,
    device: str,
    style: str,
    db: Path,
    **reading: str | None,
) -> None:
    """Give a form: the stored one, or else a prediction marked as generated. Without FEATURES, a whole paradigm."""
    if (lemma is not None) + (file is not None) + train != 1:
        raise click.UsageError("Give a LEMMA, or --file, or --train.")
    lexicon = open_lexicon(dataset, db)
    if file:
        requests = [
            (item.lemma, item.bundle) for item in read_items(file, ReadOptions(**reading), note, need_form=False)
        ]
    elif lemma is not None:
        bundles = inflection.paradigm_cells(lexicon, lemma, pos) if features is None else [features]
        requests = [(lemma, bundle) for bundle in bundles]
    else:
        model_of(lexicon.cursor(), lexicon.name, effort=effort, train=True, device=device, report=note)
        note(f"The model of {lexicon.name} is cached.")
        return
    answers = inflection.inflect(lexicon, requests, effort=effort, device=device, report=note)
    if unknown := sorted({feature for row in answers for feature in row["unknown_features"] or ()}):
        note(f"{lexicon.name} never uses {', '.join(unknown)}, so the model cannot know how that is marked.")
    if style == "table":
        print_rows(map(_readable, answers), style, inflection.COLUMNS[:-1])
    else:
        print_rows(answers, style, inflection.COLUMNS)


def _readable(row: Row) -> Row:
    return row | {
        "alternatives": [f"{other['form']} ({other['confidence']:.2f})" for other in (row["alternatives"] or ())[:2]],
        "similar": [f"{example['lemma']} → {example['form']}" for example in row["similar"] or ()],
    }

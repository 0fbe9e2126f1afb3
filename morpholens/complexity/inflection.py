"""The measure ia: three-fold cross-validation of a system on the distinct triples of one sample."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

import numpy as np

from morpholens.complexity.corpus import Corpus
from morpholens.complexity.measures import Score
from morpholens.complexity.settings import Sampling
from morpholens.complexity.unimorph import bundle
from morpholens.errors import MorphoLensError, Report
from morpholens.experiment.runner import run_experiment
from morpholens.experiment.splits import UNITS, Split
from morpholens.systems.base import Item
from morpholens.text.strings import normal

FOLDS = 3
FEWEST_CELLS = 30


def folds(name: str, corpus: Corpus, sampling: Sampling, blobs: Sequence[str] = ()) -> list[Split]:
    """A split's seed is its fold's number. There are none if the sample is too small."""
    words = (corpus.types[number] for number in np.unique(corpus.sample(sampling, 0)))
    items = sorted({Item(normal(word.lemma), normal(word.form), bundle(word.pos, word.features)) for word in words})
    Random(sampling.seed).shuffle(items)
    fold_of: dict[object, int] = {}
    numbers = [fold_of.setdefault(UNITS["random"](item), len(fold_of) % FOLDS + 1) for item in items]
    if len(fold_of) < FEWEST_CELLS:
        return []
    # One training size for all folds, so that `results` pools them.
    size = len(items) - max(map(numbers.count, set(numbers)))
    splits = []
    for fold in range(1, FOLDS + 1):
        train = [item for item, number in zip(items, numbers, strict=True) if number != fold]
        test = [item for item, number in zip(items, numbers, strict=True) if number == fold]
        splits.append(Split(name, "cross-validation", fold, train[:size], test, blobs=blobs))
    return splits


def inflection_accuracy(
    database: Path, experiment: str, splits: list[Split], system: str, effort: str, sampling: Sampling, report: Report
) -> Score:
    """From 0 to 1, with the spread over the folds. The predictions are stored as an experiment."""
    if not splits:
        return Score(null_reason=f"a sample has fewer than {FEWEST_CELLS} distinct pairs of lemma and features")
    description = f"The complexity measure ia of {splits[0].dataset}"
    settings = sampling._replace(samples=1)._asdict() | {"systems": [system]}
    tables = run_experiment(
        database, experiment, splits, [system], report, description=description, settings=settings, effort=effort
    )
    if errors := [run["error"] for run in tables["runs"] if run["error"]]:
        raise MorphoLensError(f"a fold of ia failed: {errors[0]}")
    fold, correct = (np.array(tables["predictions"][column].to_pylist()) for column in ("seed", "correct"))
    return Score.of([correct[fold == split.seed].mean() for split in splits])

"""Judging a run's answers, item by item."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from Levenshtein import distance

from morpholens.errors import MorphoLensError
from morpholens.experiment.splits import Split
from morpholens.experiment.tasks import accepted_answers, answer, canonical, key
from morpholens.systems.base import Item
from morpholens.text.bundles import cell, features

Columns = dict[str, list[Any]]


class Scorer:
    """For one test set and one training set. `train` is None for outside predictions that came without it."""

    def __init__(self, split: Split, train: Sequence[Item] | None) -> None:
        self._task = task = split.task
        test = split.test
        accepted = split.accepted or accepted_answers(test, (*split.train, *split.dev, *test), task)
        self._accepted = [accepted[key(item, task)] for item in test]
        self._gold = [canonical(answer(item, task), task) for item in test]
        self.item_columns: Columns = {
            "item": list(range(len(test))),
            "lemma": [item.lemma for item in test],
            "bundle": [item.bundle for item in test],
            "source_form": [item.form if task == "analysis" else item.source_form or None for item in test],
            "gold": [answer(item, task) for item in test],
            "accepted_answers": list(map(len, self._accepted)),
            **_overlap(test, train),
        }

    def score(self, answers: Sequence[str | None]) -> Columns:
        """A missing answer is wrong, at the distance of an empty one."""
        given = [self._canonical(text or "") for text in answers]
        pairs = list(zip(given, self._gold, strict=True))
        return {
            "prediction": list(answers),
            "correct": [text == gold for text, gold in pairs],
            "variant_correct": [text in accepted for text, accepted in zip(given, self._accepted, strict=True)],
            "edit_distance": [distance(text, gold) for text, gold in pairs],
            "feature_f1": [_feature_f1(*pair) for pair in pairs] if self._task == "analysis" else [None] * len(pairs),
        }

    def _canonical(self, text: str) -> str:
        try:
            return canonical(text, self._task)
        except MorphoLensError:  # a predicted bundle nested past the limit is simply wrong
            return ""


def _overlap(test: Sequence[Item], train: Sequence[Item] | None) -> Columns:
    if train is None:
        return {name: [None] * len(test) for name in ("lemma_seen", "bundle_seen", "rarest_feature_count")}
    lemmas = {item.lemma for item in train}
    cells = {cell(item.bundle) for item in train}
    counts = Counter(feature for item in train for feature in features(item.bundle))
    rarest = {bundle: min(counts[each] for each in features(bundle)) for bundle in {item.bundle for item in test}}
    return {
        "lemma_seen": [item.lemma in lemmas if item.lemma else None for item in test],
        "bundle_seen": [cell(item.bundle) in cells for item in test],
        "rarest_feature_count": [rarest[item.bundle] for item in test],
    }


def _feature_f1(given: str, gold: str) -> float:
    predicted, wanted = (set(features(text.rpartition(" ")[2])) for text in (given, gold))
    return 2 * len(predicted & wanted) / (len(predicted) + len(wanted))

"""The system itself: networks and rules propose forms, and one ranking chooses among them."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from morpholens.errors import MorphoLensError
from morpholens.systems.base import Context, Item, Prediction
from morpholens.systems.lens import archive
from morpholens.systems.lens.ensemble import Candidates, Ensemble
from morpholens.systems.lens.evidence import Cues, Evidence, Opinions
from morpholens.systems.lens.ranking import Choice, Ranker
from morpholens.systems.lens.settings import settings_for
from morpholens.systems.lens.vocabulary import Example
from morpholens.text.bundles import cell, features
from morpholens.text.strings import normal

PARTS = ("features", "ensemble", "backward", "stems", "rules", "known-cells", "dev")
ALTERNATIVES = 4
LONGEST = 200  # characters; attention grows with the square, so one runaway line could exhaust memory
MOST_DEV_ITEMS = 2000
DEV_STIFFNESS = 5.0
PREDICTED_AT_ONCE = 4096


class Lens:
    def __init__(self, context: Context, without: Sequence[str] = ()) -> None:
        """`without` leaves out some of PARTS, for the ablation."""
        if unknown := set(without) - set(PARTS):
            raise MorphoLensError(f"lens has no part {min(unknown)!r}. Its parts are {', '.join(PARTS)}.")
        self.context, self.without = context, tuple(without)

    def fit(self, train: Sequence[Item]) -> None:
        self.examples = sorted(self._examples(train))
        if not self.examples:
            raise MorphoLensError(f"lens needs at least one training item of up to {LONGEST} characters.")
        settings = settings_for(len(self.examples), self.context.effort)
        settings = settings._replace(
            members=1 if "ensemble" in self.without else settings.members,
            invented=0 if "stems" in self.without else settings.invented,
            both_directions="backward" not in self.without,
        )
        self.ensemble = Ensemble.trained(self.examples, settings, self.context.seed, self.context.device)
        self.evidence = Evidence(self.examples, "known-cells" not in self.without)
        self.ranker = Ranker.shared(settings.members)
        if "dev" not in self.without and (dev := self._examples(self.context.dev)):
            dev = dev[:: 1 + (len(dev) - 1) // MOST_DEV_ITEMS]
            self.ranker = self.ranker.adapted(self.choices(dev), [example.target for example in dev], DEV_STIFFNESS)

    def predict(self, inputs: Sequence[Item]) -> list[Prediction]:
        questions = [self.example(item._replace(form="")) for item in inputs]
        distinct = list(dict.fromkeys(filter(_is_short, questions)))
        answers: dict[Example, Prediction] = {}
        for start in range(0, len(distinct), PREDICTED_AT_ONCE):
            chunk = distinct[start : start + PREDICTED_AT_ONCE]
            answers.update(zip(chunk, map(self._prediction, self.choices(chunk)), strict=True))
        return [answers.get(question) or Prediction(normal(question.source), 0.0) for question in questions]

    def save(self, path: Path) -> None:
        archive.write(path, archive.Model(self.without, self.examples, self.ensemble, self.ranker))

    @classmethod
    def load(cls, path: Path, device: str = "cpu") -> "Lens":
        model = archive.read(path, device)
        lens = cls(Context(device=device), model.without)
        lens.examples, lens.ensemble, lens.ranker = model.examples, model.ensemble, model.ranker
        lens.evidence = Evidence(model.examples, "known-cells" not in model.without)
        return lens

    def example(self, item: Item) -> Example:
        """Accents and Hangul syllables are taken apart, and `IN+ESS` also counts as `IN` and `ESS`."""
        names = {cell(item.bundle)}
        if "features" not in self.without:
            names = set(features(item.bundle))
            names |= {part for name in names if "(" not in name for part in re.split("[+/]", name)}
        lemma, form = (unicodedata.normalize("NFD", text) for text in (item.lemma, item.form))
        return Example(lemma, tuple(sorted(names)), form)

    def choices(self, examples: Sequence[Example]) -> list[Choice]:
        opinions = [self.evidence.opinions(example) for example in examples]
        # The lemma is always a candidate: the cell that training lacks may be the citation form.
        by_rule = [
            [example.source, *opinion.suggestions()] for example, opinion in zip(examples, opinions, strict=True)
        ]
        suggested = [] if "rules" in self.without else by_rule
        return list(map(self._choice, examples, opinions, self.ensemble.candidates(examples, suggested)))

    def _examples(self, items: Sequence[Item]) -> list[Example]:
        return list(filter(_is_short, map(self.example, items)))

    def _choice(self, example: Example, opinions: Opinions, candidates: Candidates) -> Choice:
        forms, scores = candidates
        mean = scores.mean(axis=1, keepdims=True)
        mixture = np.logaddexp.reduce(scores, axis=1) - np.log(scores.shape[1])
        cues = np.zeros((len(forms), len(Cues._fields)))
        if "rules" not in self.without:
            cues[:] = self.evidence.cues(example, opinions, forms)
        of_cell = len(self.evidence.cells.get(frozenset(example.features), ()))
        situation = 0 if of_cell else 1 if self.evidence.features.issuperset(example.features) else 2
        return Choice(
            forms, np.column_stack([mean, mixture, cues, scores - mean]), situation, len(self.examples), of_cell
        )

    def _prediction(self, choice: Choice) -> Prediction:
        merged: dict[str, float] = {}  # two candidates can differ only in the order of their accents
        for form, probability in zip(
            map(normal, choice.forms), self.ranker.probabilities(choice).tolist(), strict=True
        ):
            merged[form] = merged.get(form, 0) + probability
        best, *others = sorted(merged.items(), key=lambda pair: -pair[1])
        return Prediction(*best, tuple(others[:ALTERNATIVES]))


def _is_short(example: Example) -> bool:
    return max(len(example.source), len(example.target)) <= LONGEST

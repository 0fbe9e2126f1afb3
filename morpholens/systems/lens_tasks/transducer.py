"""The system called `transducer`: one network of `lens`, with greedy search, no invented stems and no shorthand."""

from collections.abc import Sequence

from morpholens.systems.base import Context, Item
from morpholens.systems.lens.ensemble import Ensemble
from morpholens.systems.lens.vocabulary import Example
from morpholens.systems.lens_tasks.rewriter import SETTINGS, source_features
from morpholens.systems.seq2seq.training import MOST_UPDATES, updates_for
from morpholens.text.bundles import features
from morpholens.text.strings import normal


class Transducer:
    def __init__(self, context: Context) -> None:
        self.context = context

    def fit(self, train: Sequence[Item]) -> None:
        updates = updates_for(len(train), SETTINGS.batch, MOST_UPDATES[self.context.effort])
        settings = SETTINGS._replace(members=1, updates=updates, invented=0, beam=1)
        examples = list(map(self._example, train))
        self.ensemble = Ensemble.trained(examples, settings, self.context.seed, self.context.device)

    def predict(self, inputs: Sequence[Item]) -> list[str]:
        return [normal(found.outputs[0]) for found in self.ensemble.candidates(list(map(self._example, inputs)))]

    def _example(self, item: Item) -> Example:
        if self.context.task == "reinflection":
            return Example(item.source_form, (*source_features(item.source_bundle), *features(item.bundle)), item.form)
        return Example(item.lemma, features(item.bundle), item.form)

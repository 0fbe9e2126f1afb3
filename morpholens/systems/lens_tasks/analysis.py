"""Analysis: a tagger proposes bundles, a rewriter proposes lemmas, and each pair must give the form back."""

from collections.abc import Sequence

from morpholens.systems.base import Context, Item, Prediction
from morpholens.systems.lens.vocabulary import Example
from morpholens.systems.lens_tasks.inflection import synthesis
from morpholens.systems.lens_tasks.rewriter import Rewriter, best_of
from morpholens.systems.lens_tasks.shorthand import Shorthand
from morpholens.systems.lens_tasks.tagger import Tagger
from morpholens.text.bundles import features
from morpholens.text.strings import normal

BUNDLES = 8
BUNDLE_WEIGHT, LEMMA_WEIGHT, SYNTHESIS_WEIGHT = 0.3, 0.5, 1.5


class Analyser:
    def __init__(self, context: Context) -> None:
        self.context = context

    def fit(self, train: Sequence[Item]) -> None:
        self.shorthand = Shorthand(train)
        self.tagger = Tagger(train, self.shorthand, self.context.seed, self.context.device)
        self.lemmatiser = Rewriter([self._lemmatisation(item) for item in train], self.context, share=0.5)
        self.synthesiser = Rewriter([synthesis(item, self.shorthand) for item in train], self.context, share=0.5)

    def predict(self, inputs: Sequence[Item]) -> list[Prediction]:
        tagged = [
            (index, Item("", item.form, bundle), score)
            for index, item in enumerate(inputs)
            for bundle, score in self.tagger.bundles(item.form, BUNDLES).items()
        ]
        lemmas = self.lemmatiser.propose([self._lemmatisation(item) for _, item, _ in tagged])
        candidates = [
            (index, item._replace(lemma=normal(lemma)), BUNDLE_WEIGHT * bundle_score + LEMMA_WEIGHT * lemma_score)
            for (index, item, bundle_score), scores in zip(tagged, lemmas, strict=True)
            for lemma, lemma_score in scores.items()
        ]
        back = self.synthesiser.score([synthesis(item, self.shorthand) for _, item, _ in candidates])
        analyses: list[dict[str, float]] = [{} for _ in inputs]
        for (index, item, score), synthesis_score in sorted(zip(candidates, back, strict=True), key=lambda c: c[0][2]):
            analyses[index][f"{item.lemma} {item.bundle}"] = score + SYNTHESIS_WEIGHT * synthesis_score
        return list(map(best_of, analyses))

    def _lemmatisation(self, item: Item) -> Example:
        return Example(self.shorthand.core(item.form), features(item.bundle), f" {item.lemma}")

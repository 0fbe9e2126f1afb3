"""Reinflection: the source's own words are rewritten as the target, and the best candidates are rewritten back."""

import random
from collections import defaultdict
from collections.abc import Sequence

from morpholens.systems.base import Context, Item, Prediction
from morpholens.systems.lens.vocabulary import Example
from morpholens.systems.lens_tasks.lexemes import with_lexemes
from morpholens.systems.lens_tasks.rewriter import Rewriter, best_of, clause_features, source_features
from morpholens.systems.lens_tasks.shorthand import Shorthand

NEW_PARTNERS = 2
RETURN_WEIGHT = 0.4


class Reinflector:
    def __init__(self, context: Context) -> None:
        self.context = context

    def fit(self, train: Sequence[Item]) -> None:
        forms = with_lexemes(train)
        self.shorthand = Shorthand(forms)
        paradigms = defaultdict(list)
        for form in forms:
            paradigms[form.lemma].append(form)
        # Any two forms of a lexeme make an example: each pair is read both ways, and more are drawn.
        chance = random.Random(self.context.seed)
        examples = [
            self._example(source.form, source.bundle, target.form, target.bundle)
            for index, source in enumerate(forms)
            for target in [forms[index ^ 1], *chance.choices(paradigms[source.lemma], k=NEW_PARTNERS)]
        ]
        self.rewriter = Rewriter(examples, self.context, share=0.5)

    def predict(self, inputs: Sequence[Item]) -> list[Prediction]:
        asked = [self._example(item.source_form, item.source_bundle, "", item.bundle) for item in inputs]
        proposed = list(map(self.shorthand.expanded, self.rewriter.propose(asked)))
        returns = [
            self._example(form, item.bundle, item.source_form, item.source_bundle)
            for item, scores in zip(inputs, proposed, strict=True)
            for form in scores
        ]
        back = iter(self.rewriter.score(returns))
        return [best_of({form: scores[form] + RETURN_WEIGHT * next(back) for form in scores}) for scores in proposed]

    def _example(self, source: str, source_bundle: str, target: str, bundle: str) -> Example:
        both = (*source_features(source_bundle), *clause_features(bundle))
        return Example(self.shorthand.core(source), both, self.shorthand.shorten(target))

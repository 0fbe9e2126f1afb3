"""Clause inflection: the lemma is rewritten as the clause in shorthand."""

from collections.abc import Sequence

from morpholens.systems.base import Context, Item, Prediction
from morpholens.systems.lens.vocabulary import Example
from morpholens.systems.lens_tasks.rewriter import Rewriter, best_of, clause_features
from morpholens.systems.lens_tasks.shorthand import Shorthand


def synthesis(item: Item, shorthand: Shorthand) -> Example:
    return Example(f" {item.lemma}", clause_features(item.bundle), shorthand.shorten(item.form))


class ClauseInflector:
    def __init__(self, context: Context) -> None:
        self.context = context

    def fit(self, train: Sequence[Item]) -> None:
        self.shorthand = Shorthand(train)
        self.rewriter = Rewriter([synthesis(item, self.shorthand) for item in train], self.context)

    def predict(self, inputs: Sequence[Item]) -> list[Prediction]:
        proposed = self.rewriter.propose([synthesis(item, self.shorthand) for item in inputs])
        return [best_of(self.shorthand.expanded(scores)) for scores in proposed]

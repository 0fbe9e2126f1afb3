"""The system called `lens`: it picks the learner that suits the task and the training data."""

from collections.abc import Sequence

from morpholens.systems.base import Context, Item, Prediction, System
from morpholens.systems.lens import Lens
from morpholens.systems.lens_tasks.analysis import Analyser
from morpholens.systems.lens_tasks.inflection import ClauseInflector
from morpholens.systems.lens_tasks.reinflection import Reinflector


def are_clauses(items: Sequence[Item]) -> bool:
    """Most have several words and a layered bundle. Word-level tables can have either, but seldom both."""
    return 2 * sum(" " in item.form and "(" in item.bundle for item in items) > len(items)


class LensForTask:
    def __init__(self, context: Context) -> None:
        self.context = context

    def fit(self, train: Sequence[Item]) -> None:
        inflector = ClauseInflector if are_clauses(train) else Lens
        learners = {"inflection": inflector, "reinflection": Reinflector, "analysis": Analyser}
        self.learner: System = learners[self.context.task](self.context)
        self.learner.fit(train)

    def predict(self, inputs: Sequence[Item]) -> Sequence[Prediction | str]:
        return self.learner.predict(inputs)

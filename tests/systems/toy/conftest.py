"""A toy language with pronouns, a negator and tense suffixes, and all three tasks on lemmas that training lacks."""

import random

import pytest

from morpholens.systems.base import Context, Item
from morpholens.systems.registry import create
from morpholens.text.bundles import cell

PRONOUNS = {"1,SG": "mi", "2,SG": "tu", "3,PL": "o"}
TENSES = {"PST": "d", "PRS": "", "FUT": "sh"}


class Toy:
    def __init__(self):
        chance = random.Random(0)
        stems = sorted({"".join(map(chance.choice, ["ptkblr", "aei", "ptkblr", "aei"])) for _ in range(70)})
        chance.shuffle(stems)
        self.train, self.test = ([self.pair(stem, chance) for stem in part * 3] for part in (stems[12:], stems[:12]))

    def pair(self, stem, chance):
        return Item(f"{stem}n", *self.clause(stem, chance), *self.clause(stem, chance))

    @staticmethod
    def clause(stem, chance):
        person, tense, negated = chance.choice(list(PRONOUNS)), chance.choice(list(TENSES)), chance.random() < 0.5
        return f"{PRONOUNS[person]} {'ne ' * negated}{stem}{TENSES[tense]}.", f"{tense};NOM({person}){';NEG' * negated}"

    def accuracy(self, system, task):
        """Trains the system, showing it only the fields that the task has."""
        absent = {"lemma": ""} if task == "reinflection" else {"source_form": "", "source_bundle": ""}
        asked = {"lemma": "", "bundle": ""} if task == "analysis" else {"form": ""}
        learner = create(system, Context(task=task, effort="low"))
        learner.fit([item._replace(**absent) for item in self.train])
        predictions = learner.predict([item._replace(**absent | asked) for item in self.test])
        answers = [getattr(prediction, "answer", prediction) for prediction in predictions]
        return sum(self.is_right(*pair, task) for pair in zip(answers, self.test, strict=True)) / len(answers)

    @staticmethod
    def is_right(answer, item, task):
        lemma, _, bundle = answer.rpartition(" ")
        return (lemma, cell(bundle)) == (item.lemma, cell(item.bundle)) if task == "analysis" else answer == item.form


@pytest.fixture(scope="session")
def toy():
    return Toy()

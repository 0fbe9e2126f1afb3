from collections import Counter
from pathlib import Path

import pytest

from morpholens.clauses.population import Population, generated_population, stored_tables
from morpholens.clauses.recipe import Recipe
from morpholens.clauses.sampling import Design, learning_curves, sample
from morpholens.errors import MorphoLensError
from morpholens.systems.base import Item

TABLES = stored_tables(Item(f"v{verb}", f"v{verb}-{n}", f"V;F{n}") for verb in range(50) for n in range(120))


def counts(items):
    return Counter(item.lemma for item in items)


@pytest.mark.parametrize("task", ["inflection", "reinflection"])
def test_equal_shares_and_disjoint_lexemes(task):
    tables = generated_population(Recipe("tur", Path("unused")), print)
    split = sample(tables, Design(30, 7, task=task), print)
    parts = [counts(items) for items in (split.train, split.dev, split.test)]
    assert [len(part) for part in parts] == [24, 3, 3]
    assert len(set().union(*parts)) == 30
    assert {count for part in parts for count in part.values()} == {7}
    assert all(bool(item.source_form) == (task == "reinflection") for item in split.train)
    assert split == sample(tables, Design(30, 7, task=task), print)
    assert split.test != sample(tables, Design(30, 7, 2, task), print).test


def test_small_tables_are_left_out_and_too_few_are_refused():
    notes = []
    split = sample(Population("toy", TABLES | stored_tables([Item("tiny", "a", "V")])), Design(), notes.append)
    assert "tiny" not in counts([*split.train, *split.dev, *split.test])
    assert notes == ["Left out 1 tables of fewer than 20 rows."]
    with pytest.raises(MorphoLensError, match="Lower --per-table"):
        sample(Population("toy", TABLES), Design(per_table=121), print)


@pytest.mark.parametrize("task", ["inflection", "reinflection"])
def test_each_curve_varies_one_thing_from_the_same_start(task):
    examples, *lexemes = learning_curves(Population("toy", TABLES), Design(per_table=10, task=task), print)
    assert examples.sizes == [40, 80, 200, 400]
    assert [set(counts(examples.train[:size]).values()) for size in examples.sizes] == [{10}, {20}, {50}, {100}]
    assert [(len(split.train), len(counts(split.train))) for split in lexemes] == [(40, n) for n in (4, 8, 20, 40)]
    assert examples.train[:40] == lexemes[0].train
    assert all(split.test == examples.test and not counts(split.train) & counts(split.test) for split in lexemes)

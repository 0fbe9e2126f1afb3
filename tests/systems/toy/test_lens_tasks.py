import pytest

from morpholens.systems.base import Item
from morpholens.systems.lens_tasks.lexemes import with_lexemes
from morpholens.systems.lens_tasks.rewriter import clause_features
from morpholens.systems.lens_tasks.shorthand import Shorthand


@pytest.mark.parametrize("task", ["inflection", "reinflection", "analysis"])
def test_lens_learns_the_toy_language(toy, task):
    assert toy.accuracy("lens", task) >= 0.9


def test_the_transducer_reinflects(toy):
    assert toy.accuracy("transducer", "reinflection") >= 0.8


def test_function_words_are_found_and_the_rest_is_the_core(toy):
    shorthand = Shorthand(toy.train)
    assert shorthand.function_words == {"mi", "tu", "o", "ne"}
    assert len(shorthand.shorten("mi ne go.")) == len("12 go.")
    assert shorthand.core("mi ne gives up?") == " gives up"


@pytest.mark.parametrize("clause", ["mi ne go.", "go ne", "tu  go ?", "¿ne, go-mi?!", "..."])
def test_shorthand_loses_nothing(toy, clause):
    shorthand = Shorthand(toy.train)
    assert shorthand.expanded({shorthand.shorten(clause): -1.0}) == {clause: -1.0}


def test_pairs_that_share_a_verb_form_are_one_lexeme(toy):
    pairs = [("mi go.", "tu went."), ("o ne went.", "mi gone."), ("tu saw.", "o see.")]
    forms = with_lexemes([*(Item("", second, "PST", first, "PRS") for first, second in pairs), *toy.train])
    assert [form.lemma == forms[0].lemma for form in forms[:6]] == [True] * 4 + [False] * 2


def test_the_order_of_arguments_is_a_feature():
    first, second = map(set, map(clause_features, ["ACC(1,SG);DAT(2)", "DAT(2);ACC(1,SG)"]))
    assert first ^ second == {"ACC before DAT", "DAT before ACC"}

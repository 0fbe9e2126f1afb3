import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from morpholens.lexicon.audit import prediction
from morpholens.lexicon.audit.edits import apply_rule, rule_between
from morpholens.lexicon.audit.findings import Record
from morpholens.lexicon.audit.running import doubtful_words


def doubts(forms, *more):
    triples = [*((lemma, form, bundle) for (lemma, bundle), form in forms.items()), *more]
    records = [Record("f", line, *triple, "N", triple[2]) for line, triple in enumerate(triples)]
    return {record.form: doubt for record, doubt, _ in doubtful_words(records)[0]}


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("abc ", max_size=8), st.text("abc ", max_size=8))
def test_a_rule_gives_back_the_form_it_came_from(source, target):
    assert apply_rule(rule_between(source, target), source) == target


def test_a_rule_carries_over_to_longer_words():
    assert apply_rule(rule_between("machen", "gemacht"), "brauchen") == "gebraucht"
    assert apply_rule(rule_between("machen", "gemacht"), "wandern") is None


def test_regular_forms_are_left_alone(nouns):
    assert doubts(nouns) == {}


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ("kitaplardam", "one letter off"),
        ("kitaplerden", "unlike the expected"),
        ("kitapga", "another cell"),
        ("balatlardan", "another lemma"),
        ("kitaplardankitaplerden", "glued"),
    ],
)
def test_a_wrong_form_gets_its_cause_and_the_right_form(nouns, wrong, cause):
    ((form, doubt),) = doubts(nouns | {("kitap", "N;ABL;PL"): wrong}).items()
    assert (form, doubt.expected) == (wrong, "kitaplardan")
    assert cause in doubt.cause


def test_swapped_forms_point_at_each_other(nouns):
    found = doubts(nouns | {("semet", "N;DAT;SG"): "semetden", ("semet", "N;ABL;SG"): "semetge"})
    assert {form: doubt.expected for form, doubt in found.items()} == {"semetden": "semetge", "semetge": "semetden"}
    assert found["semetden"].evidence.endswith("it fits N;ABL;SG")


def test_a_language_that_inflects_at_the_front(nouns):
    mirrored = {(lemma[::-1], bundle): form[::-1] for (lemma, bundle), form in nouns.items()}
    found = doubts(mirrored | {("temes", "N;NOM;PL"): "raltemes"})
    assert {form: doubt.expected for form, doubt in found.items()} == {"raltemes": "reltemes"}


def test_five_lemmas_are_enough_and_three_are_not(nouns):
    back = [lemma for lemma, bundle in nouns if bundle == "N;NOM;SG" and lemma[-2] == "a"]
    nouns["kitap", "N;DAT;PL"] = "kitaplraga"
    assert list(doubts({key: form for key, form in nouns.items() if key[0] in back[:5]})) == ["kitaplraga"]
    assert doubts({key: form for key, form in nouns.items() if key[0] in back[:3]}) == {}


def test_a_second_form_is_doubted_only_where_the_cell_seldom_has_one(nouns):
    variants = [(lemma, form + "ki", bundle) for (lemma, bundle), form in nouns.items() if bundle == "N;DAT;SG"]
    assert doubts(nouns, variants[0])["kitapgaki"].expected == "kitapga"
    assert doubts(nouns, *variants[:20]) == {}


def test_reduplication_is_not_glue(nouns):
    assert doubts(nouns | {(lemma, "N;NOM;DU"): lemma * 2 for lemma, _ in nouns}) == {}


def test_a_decomposed_accent_is_not_an_error(nouns):
    accented = {key: form + "é" for key, form in nouns.items()}
    assert doubts(accented | {("kitap", "N;DAT;SG"): "kitapgae\u0301"}) == {}


@pytest.mark.parametrize("lemma", ["kitap", "semet", "balat"])
def test_what_is_predicted_for_a_record_does_not_depend_on_its_form(nouns, monkeypatch, lemma):
    monkeypatch.setattr(prediction, "SUPPORTED", 2)  # hear every witness
    monkeypatch.setattr(prediction, "WITNESSES", 2)
    few = list(dict.fromkeys(lemma for lemma, _ in nouns))[:7]

    def predicted(form):
        paradigms = {name: {"": [name]} for name in few}
        for (name, cell), stored in (nouns | {(lemma, "N;DAT;PL"): form}).items():
            if name in few:
                paradigms[name][cell] = [stored]
        (hearing,) = (heard for heard in prediction.hearings(paradigms) if heard[:2] == (lemma, "N;DAT;PL"))
        return [said._replace(support=None) for said in hearing.testimonies]

    right = predicted(nouns[lemma, "N;DAT;PL"])
    assert all(said.predictions for said in right)
    for form in ("x" * 60, lemma, nouns[lemma, "N;ABL;SG"], "un" + lemma, nouns[few[-1], "N;DAT;PL"]):
        assert predicted(form) == right

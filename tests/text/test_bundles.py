import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpholens.errors import MorphoLensError
from morpholens.text.bundles import atoms, cell, features, has_features, part_of_speech, tidy

TAGS = st.sampled_from(["N", "PL", "1", "GEN", "DAT", "V.PTCP", "PSS"])
TREES = st.recursive(TAGS, lambda inner: st.tuples(TAGS, st.lists(inner, min_size=1, max_size=3)), max_leaves=6)


def spell(trees, random, separator=";"):
    parts = [
        tree if isinstance(tree, str) else f"{tree[0]}({spell(tree[1], random, random.choice(',;'))})"
        for tree in random.sample(trees, len(trees))
    ]
    return separator.join(random.choice([part, part.lower(), f" {part} "]) for part in parts)


@given(st.lists(TREES, min_size=1, max_size=5), st.randoms())
def test_order_case_and_spaces_never_change_a_cell(trees, random):
    assert cell(spell(trees, random)) == cell(spell(trees, random))


@given(st.text("NPL1;,/+(){} ", max_size=8))
def test_any_text_has_a_cell_that_tidying_keeps(text):
    assert cell(tidy(text)) == cell(text)


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("N;GEN/DAT;;PL;PL", "pl;dat/gen;n", True),
        ("N;PSSRS+ACC", "ACC+PSSRS;N", True),
        ("ABL(PL;PSS(2,PL))", "ABL(PSS(PL,2),PL)", True),
        ("NOM(1,SG);ACC(3,PL)", "NOM(3,PL);ACC(1,SG)", False),
        ("N;GEN/DAT", "N;GEN;DAT", False),
    ],
)
def test_which_bundles_are_one_cell(first, second, same):
    assert (cell(first) == cell(second)) is same


def test_layers_flatten_and_negated_tags_do_not():
    assert features("V;ABL(PL;PSS(2,PL))") == ("V", "ABL(PL)", "ABL(PSS(2))", "ABL(PSS(PL))")
    assert atoms("N;(non)NOM;non{NOM/ACC};GEN/DAT") == ("N", "(NON)NOM", "NON{NOM/ACC}", "DAT", "GEN")
    assert tidy("n; (non)NOM;non{PST}") == "N;(non)NOM;non{PST}"


def test_a_participle_is_its_own_part_of_speech():
    assert [part_of_speech(bundle) for bundle in ("V;V.PTCP;SG", "ESS;ADV", "SG")] == ["V.PTCP", "ADV", None]


def test_features_are_found_within_their_own_argument():
    assert has_features("N;GEN/DAT;PL", "pl;gen")
    assert has_features("IND;NOM(3,SG);DAT(1,PL)", "DAT(1)")
    assert not has_features("IND;NOM(1,SG);DAT(3,PL)", "DAT(1)")


def test_nesting_past_the_limit_is_refused():
    with pytest.raises(MorphoLensError, match="limit of 8"):
        cell("A(" * 2000 + ")" * 2000)

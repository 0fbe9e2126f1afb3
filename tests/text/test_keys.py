import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpholens.errors import MorphoLensError
from morpholens.resources import DATA
from morpholens.text.language import bundled_settings, language

SAME = {
    "default": [("L’Été", "l'e\u0301te\u0301"), ("a\u200bb", "ab"), ("ΟΔΟΣ", "οδος")],
    "tur": [("IŞIK", "ışık"), ("İSİM", "isim"), ("I\u0307s", "is")],
    "aze": [("IL", "ıl")],
    "ron": [("Ţară şi", "țară și")],
    "urd": [("كي", "کی")],
    "fas": [("كي", "کی")],
}
ONLY_LOOSELY_SAME = {
    "default": [("Maße", "Masse"), ("ёж", "еж"), ("søn", "son"), ("שָׁלוֹם", "שלום")],
    "tur": [("kır", "kir")],
    "ron": [("casă", "casa")],
    "evn": [("təpkəː", "tepke"), ("ŋa", "na")],
    "ckt": [("ԓьук", "льук"), ("ӄора", "кора")],
}


def cases(table):
    return [(language(bundled_settings(code)), *pair) for code, pairs in table.items() for pair in pairs]


def test_every_settings_file_has_a_case():
    assert {path.stem for path in (DATA / "languages").iterdir()} == {*SAME, *ONLY_LOOSELY_SAME}


@pytest.mark.parametrize(("settings", "first", "second"), cases(SAME))
def test_the_exact_key_ignores_keyboard_and_case(settings, first, second):
    assert settings.exact_key(first) == settings.exact_key(second)


@pytest.mark.parametrize(("settings", "first", "second"), cases(ONLY_LOOSELY_SAME))
def test_only_the_loose_key_ignores_diacritics(settings, first, second):
    assert settings.exact_key(first) != settings.exact_key(second)
    assert settings.loose_key(first) == settings.loose_key(second)


@pytest.mark.parametrize(("first", "second"), [("мой", "мои"), ("が", "か"), ("कुल", "कल")])
def test_the_loose_key_keeps_marks_that_make_letters(first, second):
    assert language().loose_key(first) != language().loose_key(second)


@given(st.lists(st.text("aIİışŞΣé\u0301\u200b\u00a0й’ ", max_size=6), max_size=4))
def test_keys_in_bulk_equal_keys_one_by_one_in_any_normalisation(words):
    turkish = language(bundled_settings("tur"))
    decomposed = [unicodedata.normalize("NFD", word) for word in words]
    assert turkish.keys(decomposed) == (list(map(turkish.exact_key, words)), list(map(turkish.loose_key, words)))


@pytest.mark.parametrize("settings", ["[exact", "[folds]", "[exact]\na = 1", '[citation_endings]\nV = "mek"'])
def test_bad_settings_are_explained(settings):
    with pytest.raises(MorphoLensError, match="language settings"):
        language(settings)

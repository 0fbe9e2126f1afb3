import pytest
from hypothesis import given
from hypothesis import strategies as st

from morpholens.text.alignment import align_paradigm, citation_stem
from morpholens.text.language import bundled_settings, language
from morpholens.text.strings import shared_stretch

WORDS = st.text("abc ", min_size=1, max_size=8)


@pytest.mark.parametrize(
    ("stem", "forms", "expected"),
    [
        ("kedi", ["kediler"], ("kedi+ler", "high", None)),
        ("kitap", ["kitabı", "kitaba"], ("kitab+ı", "medium", "kitap ~ kitab-")),
        ("cat", ["cait", "caitse"], ("cait", "medium", "cat ~ cait-")),
        ("burun", ["burnu", "burna"], ("burn+u", "medium", "burun ~ burn-")),
        ("casă", ["unor case", "casei"], ("unor case", "medium", "casă ~ case-")),
        ("casă", ["casa", "casei", "casele"], ("cas+a", "medium", None)),
        ("hablar", ["hablaba", "hablabas", "hablamos", "hablan"], ("habla+ba", "medium", None)),
        ("fac", ["făcut"], ("făc+ut", "low", "fac ~ făc-")),
        ("тэйкык", ["гэтэйкыԓин"], ("гэ+тэйкы+ԓин", "low", None)),
        ("fac", ["fă"], ("fă", "none", None)),
        ("o", ["omča"], ("omča", "none", None)),
        ("an", ["man ani"], ("man an+i", "high", None)),
    ],
)
def test_alignment_of_the_first_form(stem, forms, expected):
    assert align_paradigm(stem, forms)[forms[0]] == expected


def test_citation_endings_depend_on_the_part_of_speech():
    turkish = language(bundled_settings("tur"))
    assert [citation_stem("ekmek", pos, turkish) for pos in ("V", "V.PTCP", "N")] == ["ek", "ek", "ekmek"]


@given(WORDS, st.sets(WORDS, max_size=5))
def test_segments_always_spell_the_form(stem, forms):
    assert {form: found.segments.replace("+", "") for form, found in align_paradigm(stem, forms).items()} == {
        form: form for form in forms
    }


@given(WORDS, WORDS)
def test_the_shared_stretch_is_shared_and_longest(first, second):
    in_first, in_second, length = shared_stretch(first, second)
    assert first[in_first : in_first + length] == second[in_second : in_second + length]
    assert not any(first[start : start + length + 1] in second for start in range(len(first) - length))

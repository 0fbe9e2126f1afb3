"""Surface alignment: where a lemma's stem sits in each of its forms. It is not a morphological segmentation."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from Levenshtein import distance

from morpholens.text.language import Language
from morpholens.text.strings import shared_stretch

SHORTEST_STEM = 2
LONGEST_REPLACED_ENDING = 2
# A last letter that gives way to more letters than this is an ending (habla-r, habla-mos), not part of the stem.
MOST_FINAL_ALTERNANTS = 2


class Alignment(NamedTuple):
    segments: str
    confidence: str  # high, medium, low or none
    alternation: str | None = None


def citation_stem(lemma: str, pos: str | None, language: Language) -> str:
    for ending in language.citation_endings.get((pos or "").partition(".")[0], ()):
        if lemma.endswith(ending) and len(lemma) - len(ending) >= SHORTEST_STEM:
            return lemma[: len(lemma) - len(ending)]
    return lemma


def align_paradigm(stem: str, forms: Collection[str]) -> dict[str, Alignment]:
    """Align distinct forms together, because an alternation is trusted only if it recurs among them."""
    if len(stem) < SHORTEST_STEM:
        return {form: Alignment(form, "high" if form == stem else "none") for form in forms}
    aligned, variants = {}, {}
    for form in forms:
        if (start := _find(stem, form)) >= 0:
            aligned[form] = Alignment(_segments(form, start, len(stem)), "high")
        else:
            variants[form] = _variant(stem, form)
    support = Counter(variants.values())
    final = {variant for variant in support if variant and variant[:-1] == stem[:-1]}
    for form, variant in variants.items():
        is_ending = variant in final and len(final) > MOST_FINAL_ALTERNANTS
        if variant and support[variant] > 1 and not is_ending:
            aligned[form] = _with_variant(stem, variant, form, "medium")
        elif replaced := _with_ending_replaced(stem, form):
            aligned[form] = replaced
        elif variant and variant not in final:
            aligned[form] = _with_variant(stem, variant, form, "low")
        else:
            aligned[form] = _by_shared_stretch(stem, form)
    return aligned


def _find(stem: str, form: str) -> int:
    """In a form of several words, a stem that begins a word wins over one inside another word."""
    at_word_start = f" {form}".find(f" {stem}") if " " in form else -1
    return at_word_start if at_word_start >= 0 else form.find(stem)


def _variant(stem: str, form: str) -> str | None:
    """A stretch of the form that differs from the stem in one segment. One of the stem's halves must be intact."""
    size, half = len(stem), len(stem) // 2
    if size <= SHORTEST_STEM:
        return None
    head, tail = _find(stem[:half], form), form.find(stem[half:])
    for length in (size + 1, size, size - 1):
        for start in (head, tail + size - half - length if tail >= 0 else -1):
            window = form[start : start + length]
            if start >= 0 and len(window) == length and distance(window, stem) == 1:
                inside = length == size or (window[0] == stem[0] and window[-1] == stem[-1])
                if inside and window.count(" ") == stem.count(" "):
                    return window
    return None


def _with_variant(stem: str, variant: str, form: str, confidence: str) -> Alignment:
    return Alignment(_segments(form, _find(variant, form), len(variant)), confidence, f"{stem} ~ {variant}-")


def _with_ending_replaced(stem: str, form: str) -> Alignment | None:
    for kept in range(len(stem) - 1, max(len(stem) - LONGEST_REPLACED_ENDING, SHORTEST_STEM) - 1, -1):
        if (start := f" {form}".find(f" {stem[:kept]}")) >= 0:
            return Alignment(_segments(form, start, kept), "medium")
    return None


def _by_shared_stretch(stem: str, form: str) -> Alignment:
    _, start, length = shared_stretch(stem, form)
    if len(form[start : start + length].strip()) < SHORTEST_STEM:
        return Alignment(form, "none")
    return Alignment(_segments(form, start, length), "low")


def _segments(form: str, start: int, length: int) -> str:
    end = start + length
    before = "+" if start and " " not in form[start - 1 : start + 1] else ""
    after = "+" if end < len(form) and " " not in form[end - 1 : end + 1] else ""
    return f"{form[:start]}{before}{form[start:end]}{after}{form[end:]}"

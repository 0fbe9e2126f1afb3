"""Feature bundles, flat (`N;GEN/DAT;PL`) or layered (`V;NOM(1,SG);ABL(PL;PSS(2,PL))`).

A bundle is a set: order, letter case, spaces, empty atoms and repeats do not change its cell.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from morpholens.errors import MorphoLensError

MAX_DEPTH = 8

# Participles, converbs and masdars come first: `V;V.PTCP` is a participle, not a finite verb.
PARTS_OF_SPEECH = (
    *("V.PTCP", "V.CVB", "V.MSDR", "V", "N", "PROPN", "ADJ", "PRO", "CLF", "ART", "DET"),
    *("ADV", "AUX", "ADP", "COMP", "CONJ", "NUM", "PART", "INTJ"),
)

_PUNCTUATION = re.compile(r"[;,(){}]")
_LAYER = re.compile(r"([^(){}]+)\((.*)\)")
_JOINER = re.compile(r"[/+]")
_remember = lru_cache(maxsize=1 << 17)


class Feature(NamedTuple):
    """A tag, with the features inside its parentheses if it heads a layer."""

    tag: str
    inner: tuple["Feature", ...] = ()

    def __str__(self) -> str:
        return f"{self.tag}({','.join(map(str, self.inner))})" if self.inner else self.tag


@_remember
def parse(bundle: str) -> tuple[Feature, ...]:
    """The bundle's distinct features in the order written, each in its canonical spelling."""
    return _parse("".join(bundle.upper().split()))


@_remember
def tidy(bundle: str) -> str:
    """The bundle in its written order, in capitals, without spaces or empty atoms."""
    tidied = ";".join(part for part in _split("".join(bundle.upper().split())) if part)
    return re.sub(r"NON(?=[){])", "non", tidied)  # UniMorph writes its negation in lower case: non{PST}


@_remember
def cell(bundle: str) -> str:
    """The canonical spelling of a bundle: equal for two bundles exactly when they name the same cell."""
    return ";".join(sorted(map(str, parse(bundle))))


@_remember
def features(bundle: str) -> tuple[str, ...]:
    """One string per feature in the order written, with layers flattened: `NOM(1,SG)` gives `NOM(1)`, `NOM(SG)`."""
    return tuple(dict.fromkeys(leaf for feature in parse(bundle) for leaf in _leaves(feature)))


@_remember
def atoms(bundle: str) -> tuple[str, ...]:
    """Every distinct tag, with composite tags split at `/` and `+`, and layers opened."""
    return tuple(dict.fromkeys(atom for feature in parse(bundle) for atom in _atoms(feature)))


@_remember
def part_of_speech(bundle: str) -> str | None:
    tags = {atom for feature in parse(bundle) for atom in _JOINER.split(feature.tag)}
    return next((pos for pos in PARTS_OF_SPEECH if pos in tags), None)


@_remember
def has_features(bundle: str, wanted: str) -> bool:
    """Whether a bundle holds all the wanted features, in any order. `GEN` is found in `GEN/DAT`."""
    return _holds(parse(bundle), parse(wanted))


def _holds(held: tuple[Feature, ...], wanted: tuple[Feature, ...]) -> bool:
    return all(
        any(
            set(_JOINER.split(want.tag)) <= set(_JOINER.split(have.tag)) and _holds(have.inner, want.inner)
            for have in held
        )
        for want in wanted
    )


def _parse(text: str) -> tuple[Feature, ...]:
    return tuple(dict.fromkeys(_feature(part) for part in _split(text) if part))


def _split(text: str) -> list[str]:
    """Split at the separators that stand outside all brackets."""
    parts, start, depth = [], 0, 0
    for mark in _PUNCTUATION.finditer(text):
        if mark[0] in "({":
            depth += 1
            if depth > MAX_DEPTH:
                raise MorphoLensError(f"the bundle nests deeper than the limit of {MAX_DEPTH} layers")
        elif mark[0] in ")}":
            depth = max(depth - 1, 0)
        elif depth == 0:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [*parts, text[start:]]


def _feature(text: str) -> Feature:
    layer = _LAYER.fullmatch(text)
    if layer and _balanced(layer[2]):
        return Feature(_sorted_composite(layer[1]), tuple(sorted(_parse(layer[2]))))
    return Feature(_sorted_composite(text))


def _balanced(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character in "({") - (character in ")}")
        if depth < 0:
            return False
    return depth == 0


def _sorted_composite(tag: str) -> str:
    if _PUNCTUATION.search(tag):  # `non{NOM/ACC}` is one tag, not two joined
        return tag
    return "+".join(sorted({"/".join(sorted(set(part.split("/")))) for part in tag.split("+")}))


def _leaves(feature: Feature) -> list[str]:
    return [f"{feature.tag}({leaf})" for inner in feature.inner for leaf in _leaves(inner)] or [feature.tag]


def _atoms(feature: Feature) -> list[str]:
    own = [feature.tag] if _PUNCTUATION.search(feature.tag) else _JOINER.split(feature.tag)
    return [atom for atom in own if atom] + [atom for inner in feature.inner for atom in _atoms(inner)]

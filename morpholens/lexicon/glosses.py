"""Features in words, with the dimension that each belongs to and its place in a grammar's order."""

from functools import cache, lru_cache
from typing import NamedTuple

from morpholens.sources.bundled import glossary
from morpholens.text.bundles import atoms, features

PART_OF_SPEECH = "Part of speech"
UNLISTED = "Other"


class Gloss(NamedTuple):
    feature: str
    dimension: str  # with the layer, if there is one: "Number (ACC)"
    meaning: str
    position: int  # within the dimension, whose least marked value is 0

    @property
    def plain_dimension(self) -> str:
        return self.dimension.partition(" (")[0]


@lru_cache(maxsize=1 << 14)
def gloss(feature: str) -> Gloss:
    """Of one feature, which may be composite (`DAT/GEN`) or inside layers (`ACC(PL)`)."""
    *layers, own = feature.rstrip(")").split("(")
    tags = sorted(atoms(own), key=_position) or [own]
    dimension = glossary().get(tags[0], {}).get("dimension", UNLISTED)
    meaning = (" or " if "/" in own else ", ").join(map(_meaning, tags))
    if layers:
        dimension, meaning = f"{dimension} ({' '.join(layers)})", f"{meaning} ({' '.join(map(_meaning, layers))})"
    return Gloss(feature, dimension, meaning, _position(tags[0]))


def glosses(bundle: str) -> list[Gloss]:
    return [gloss(feature) for feature in features(bundle)]


def in_words(bundle: str) -> str:
    return ", ".join(each.meaning for each in glosses(bundle))


def _meaning(tag: str) -> str:
    return glossary()[tag]["meaning"] if tag in glossary() else tag


def _position(tag: str) -> int:
    return _positions().get(tag, len(glossary()))


@cache
def _positions() -> dict[str, int]:
    dimensions: dict[str, list[str]] = {}
    for tag, row in glossary().items():
        dimensions.setdefault(row["dimension"], []).append(tag)
    return {tag: position for tags in dimensions.values() for position, tag in enumerate(tags)}

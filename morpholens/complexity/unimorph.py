"""From UD's tags to a UniMorph bundle, by data/ud_features.tsv."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from morpholens.complexity.conllu import UNSPECIFIED, feature_pairs
from morpholens.sources.bundled import bundled_table
from morpholens.text.bundles import tidy


@lru_cache(maxsize=1 << 16)
def bundle(pos: str, features: str) -> str:
    """`N;ABL;PSS(SG,1)`. A feature that UniMorph has no tag for stays as `PRONTYPE=DEM`, so no contrast is lost."""
    layers = defaultdict(list)
    for name, values in feature_pairs(features):
        feature, _, layer = name.removesuffix("]").partition("[")
        tags = (_tags().get((feature, value)) or _atom(f"{feature}={value}") for value in values.split(","))
        layers[layer].append("/".join(tags))
    parts = [_tags().get(("UPOS", pos)) or _atom(pos)] if pos != UNSPECIFIED else []
    parts += layers.pop("", [])
    parts += [f"{_tags().get(('layer', layer)) or _atom(layer)}({','.join(tags)})" for layer, tags in layers.items()]
    return tidy(";".join(parts)) or UNSPECIFIED


@cache
def _tags() -> dict[tuple[str, str], str]:
    return {(row["feature"], row["value"]): row["tag"] for row in bundled_table("ud_features.tsv")}


def _atom(text: str) -> str:
    return re.sub(r"[;,(){}/+]", "_", text)

"""The small tables that ship in data/."""

from functools import cache

from morpholens.resources import DATA

REFERENCE_LABEL = "reference pattern, model-labelled, not reviewed by an expert"


@cache
def bundled_table(name: str) -> list[dict[str, str]]:
    header, *lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [dict(zip(header.split("\t"), line.split("\t"), strict=True)) for line in lines]


@cache
def glossary() -> dict[str, dict[str, str]]:
    """Tag to its row of the glossary, in the order that a grammar lists a dimension's values."""
    return {row["tag"]: row for row in bundled_table("glossary.tsv")}

"""A clause table laid out for reading: negation and questions across, and everything else down."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from morpholens.systems.base import Item

HEADINGS = {
    (False, False): "statement",
    (True, False): "negative",
    (False, True): "question",
    (True, True): "negative question",
}


class GridRow(NamedTuple):
    tam: str
    arguments: tuple[str, ...]
    cells: dict[str, list[Item]]


def grid_rows(items: Iterable[Item]) -> Iterator[GridRow]:
    """Neighbouring items that differ only in NEG and Q share a row."""
    for (tam, arguments), group in groupby(items, _place):
        cells: dict[str, list[Item]] = {heading: [] for heading in HEADINGS.values()}
        for item in group:
            tags = item.bundle.split(";")
            cells[HEADINGS["NEG" in tags, "Q" in tags]].append(item)
        yield GridRow(tam, arguments, cells)


def _place(item: Item) -> tuple[str, tuple[str, ...]]:
    parts = [part for part in item.bundle.split(";") if part not in ("NEG", "Q")]
    return ";".join(part for part in parts if "(" not in part), tuple(part for part in parts if "(" in part)

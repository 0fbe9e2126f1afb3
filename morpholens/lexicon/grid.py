"""Laying out a paradigm's cells as a grammar would: tables with rows and columns taken from their dimensions."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from morpholens.lexicon.glosses import PART_OF_SPEECH, Gloss, glosses

# Dimensions in the order in which they nest, outermost first. Any other goes just before Number.
NESTING = (
    *(PART_OF_SPEECH, "Voice", "Comparison", "Possession", "Mood", "Tense", "Aspect", "Evidentiality"),
    *("Interrogativity", "Valency", "Polarity", "Finiteness", "Language-specific", "Case"),
    *("Number", "Person", "Gender", "Animacy", "Definiteness", "Politeness"),
)
ACROSS = ("Number", "Person", "Gender", "Definiteness")
APART = ("Polarity", "Interrogativity", "Voice", "Possession", "Comparison", "Mood", "Tense")
MOST_COLUMNS = 9
MOST_ROWS = 18
FEWEST_ROWS_APART = 3

Heading = tuple[Gloss, ...]


class Block(NamedTuple):
    """One table. A place in it that is not in `cells` names no cell."""

    heading: Heading
    columns: list[Heading]
    rows: list[Heading]
    cells: dict[tuple[Heading, Heading], str]


class Grid(NamedTuple):
    shared: Heading  # what every cell has
    dimensions: list[str]  # those that vary
    blocks: list[Block]


def lay_out(cells: Collection[str], across: str | None = None) -> Grid:
    """Each cell gets exactly one place. `across` names the dimension of the columns, to overrule the usual choice."""
    used = sorted({dimension for cell in cells for dimension in _values(cell)}, key=_depth)
    varying = [dimension for dimension in used if _count(cells, [dimension]) > 1]
    columns = [across] if across in varying else _columns(cells, varying)
    apart = _apart(cells, [dimension for dimension in varying if dimension not in columns])
    others = [dimension for dimension in varying if dimension not in columns]
    groups = _grouped(cells, apart)
    blocks = [_block(groups[key], columns, others) for key in _ordered(groups)]
    blocks.sort(key=lambda block: len(block.cells) == 1)  # a lone infinitive comes last
    shared = _heading(next(iter(cells), ""), [dimension for dimension in used if dimension not in varying])
    return Grid(shared, varying, blocks)


@lru_cache(maxsize=1 << 14)
def order_of(cell: str) -> list[tuple]:
    """A key that sorts cells as a grammar lists them."""
    return _order(_heading(cell, sorted(_values(cell), key=_depth)))


def short_name(cell: str) -> str:
    """The cell's features in a grammar's order, without its part of speech."""
    heading = _heading(cell, sorted(_values(cell), key=_depth))
    return ";".join(each.feature for each in heading if each.dimension != PART_OF_SPEECH) or cell


def strongest_cells(pairs: Mapping[tuple[str, str], int], most: int) -> list[str]:
    """The cells of the pairs with the highest counts, with those that fall together side by side."""
    groups: dict[str, list[str]] = {}
    for one, other in sorted(pairs, key=lambda pair: (-pairs[pair], sorted(map(order_of, pair)))):
        if len(groups) + (one not in groups) + (other not in groups) > most:
            continue
        if groups.setdefault(one, [one]) is not groups.setdefault(other, [other]):
            first, second = sorted([groups[one], groups[other]], key=lambda group: order_of(group[0]))
            groups |= dict.fromkeys(joined := first + second, joined)
    return [cell for head in sorted(groups, key=order_of) if groups[head][0] == head for cell in groups[head]]


def _columns(cells: Collection[str], varying: Sequence[str]) -> list[str]:
    """Agreement goes across, as far as it fits, and as long as something is left to go down."""
    chosen: list[str] = []
    for dimension in _of_kinds(varying, ACROSS):
        common = sum(dimension in _values(cell) for cell in cells) > len(cells) / 2
        if chosen and not dimension.startswith("Person"):  # a second dimension must not leave more holes
            common &= _area(cells, varying, [*chosen, dimension]) <= _area(cells, varying, chosen)
        if common and len(chosen) + 1 < len(varying) and _count(cells, [*chosen, dimension]) <= MOST_COLUMNS:
            chosen.append(dimension)
    return sorted(chosen, key=_depth)


def _area(cells: Collection[str], varying: Sequence[str], columns: Sequence[str]) -> int:
    return _count(cells, columns) * _count(cells, [dimension for dimension in varying if dimension not in columns])


def _apart(cells: Collection[str], remaining: Sequence[str]) -> list[str]:
    """The dimensions that each get tables of their own, until no table is too long."""
    chosen: list[str] = []
    for dimension in _of_kinds(remaining, APART):
        if max(_count(group, remaining) for group in _grouped(cells, chosen).values()) <= MOST_ROWS:
            break
        if _count(cells, remaining) / _count(cells, [*chosen, dimension]) >= FEWEST_ROWS_APART:
            chosen.append(dimension)
    return sorted(chosen, key=_depth)


def _block(cells: list[str], columns: Sequence[str], others: Sequence[str]) -> Block:
    """Whatever all of its rows share goes into the table's heading."""
    rows = [dimension for dimension in others if _count(cells, [dimension]) > 1]
    places = {(_heading(cell, rows), _heading(cell, columns)): cell for cell in cells}
    heading = _heading(cells[0], [dimension for dimension in others if dimension not in rows])
    return Block(heading, _ordered(column for _, column in places), _ordered(row for row, _ in places), places)


def _grouped(cells: Collection[str], dimensions: Sequence[str]) -> dict[Heading, list[str]]:
    groups = defaultdict(list)
    for cell in cells:
        groups[_heading(cell, dimensions)].append(cell)
    return groups


def _of_kinds(dimensions: Sequence[str], kinds: Sequence[str]) -> list[str]:
    """Those of the wanted kinds, a layer at a time, so that one argument's person and number stay together."""
    wanted = [dimension for kind in kinds for dimension in dimensions if dimension.partition(" (")[0] == kind]
    return sorted(wanted, key=lambda dimension: _depth(dimension)[0], reverse=True)


@lru_cache(maxsize=1 << 14)
def _values(cell: str) -> dict[str, Heading]:
    values: dict[str, Heading] = {}
    for each in sorted(glosses(cell), key=lambda each: (each.position, each.feature)):
        values[each.dimension] = (*values.get(each.dimension, ()), each)
    return values


def _heading(cell: str, dimensions: Sequence[str]) -> Heading:
    values = _values(cell)
    return tuple(each for dimension in dimensions for each in values.get(dimension, ()))


def _count(cells: Collection[str], dimensions: Sequence[str]) -> int:
    return len({_heading(cell, dimensions) for cell in cells})


def _depth(dimension: str) -> tuple[str, float, str]:
    kind, _, layer = dimension.partition(" (")
    return layer, NESTING.index(kind) if kind in NESTING else NESTING.index("Number") - 0.5, kind


def _order(heading: Heading) -> list[tuple]:
    return [(_depth(each.dimension), each.position, each.feature) for each in heading]


def _ordered(headings: Iterable[Heading]) -> list[Heading]:
    return sorted(set(headings), key=_order)

"""A verb's frames: which arguments it takes, and what else its word-level table does not say."""

import re
from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from morpholens.clauses.delimited import split_cells
from morpholens.clauses.grammar import SUBJECT, Choices, Grammar
from morpholens.errors import MorphoLensError
from morpholens.resources import DATA
from morpholens.sources.files import read_lines
from morpholens.text.bundles import cell

# Each further object makes a table about ten times as large.
MOST_OBJECTS = 3
COLUMNS = ("lemma", "frame", "choices", "gloss")
NO_FRAME = "-"
ALWAYS_REFLEXIVE = "(RFLX)"
BUNDLED = DATA / "clauses"


class Frame(NamedTuple):
    cases: tuple[str, ...]  # of the objects, in the order of the clause
    choices: Choices = MappingProxyType({})  # those that differ from the grammar's defaults
    reflexive: frozenset[str] = frozenset()  # the cases that always repeat the subject: sich bedanken
    gloss: str = ""

    def __str__(self) -> str:
        return " ".join([SUBJECT, *(case + ALWAYS_REFLEXIVE * (case in self.reflexive) for case in self.cases)])

    def row(self, lemma: str) -> dict[str, str]:
        choices = " ".join(f"{name}={value}" for name, value in self.choices.items())
        return dict(zip(COLUMNS, (lemma, str(self), choices, self.gloss), strict=True))


Frames = dict[str, list[Frame]]


def parse_frame(grammar: Grammar, text: str, choices: str = "", gloss: str = "") -> Frame:
    """`NOM ACC DAT`, with choices such as `auxiliary=sein`. The subject may be left out."""
    known = {cell(case): case for case in grammar.cases}
    written = re.findall(r"[^\s,;{}]+", text.upper())
    if not written:
        raise MorphoLensError(f"the frame is empty. Write {SUBJECT} for a verb with no object")
    if SUBJECT in written:
        written.remove(SUBJECT)
    cases, reflexive = [], set()
    for name in written:
        case = known.get(cell(name.removesuffix(ALWAYS_REFLEXIVE)))
        if case is None:
            raise MorphoLensError(f"{name} is not a case of {grammar.title} objects: {' '.join(grammar.cases)}")
        if case in cases:
            raise MorphoLensError(f"the frame has {case} twice")
        cases.append(case)
        if name.endswith(ALWAYS_REFLEXIVE):
            reflexive.add(case)
    if len(cases) > MOST_OBJECTS:
        raise MorphoLensError(f"the frame has {len(cases)} objects; the limit is {MOST_OBJECTS}")
    return Frame(tuple(cases), _parse_choices(grammar, choices), frozenset(reflexive), gloss)


def open_choices(grammar: Grammar, cases: Sequence[str]) -> dict[str, Sequence[str]]:
    """The grammar's choices that matter to a frame."""
    return {name: values for name, values in grammar.choices.items() if name in cases or name not in grammar.cases}


def read_frames(grammar: Grammar, path: Path, encoding: str | None = None, sheet: str | None = None) -> Frames:
    """One frame a line. A verb whose frame is `-` has been passed over, and has no frames."""
    table = split_cells(read_lines(path, encoding, sheet))
    header = next((index for index, cells in enumerate(table) if {"lemma", "frame"} <= _lowered(cells)), None)
    columns = list(COLUMNS) if header is None else [name.lower() for name in table[header]]
    frames: Frames = {}
    for index, cells in enumerate(table):
        is_heading = header is not None and (index < header or cells == table[header])
        if is_heading or not any(cells) or cells[0].startswith("#"):
            continue
        row = dict.fromkeys(COLUMNS, "") | dict(zip(columns, cells, strict=False))
        try:
            if any(cells[len(columns) :]):
                raise MorphoLensError(f"more than {len(columns)} fields. Put spaces between a frame's cases")
            if not row["lemma"]:
                raise MorphoLensError("the lemma is empty")
            own = frames.setdefault(row["lemma"], [])
            if row["frame"] != NO_FRAME:
                own.append(parse_frame(grammar, row["frame"], row["choices"], row["gloss"]))
        except MorphoLensError as error:
            raise MorphoLensError(f"{path}, line {index + 1}: {error}.") from error
    return frames


def bundled_frames(grammar: Grammar) -> Frames:
    path = BUNDLED / f"{grammar.name}-frames.tsv"
    return read_frames(grammar, path) if path.is_file() else {}


def _parse_choices(grammar: Grammar, text: str) -> Choices:
    known = {f"{name}={value}".lower(): (name, value) for name, values in grammar.choices.items() for value in values}
    written = re.findall(r"[^\s,;]+", re.sub(r"\s*=\s*", "=", text))
    if unknown := [choice for choice in written if choice.lower() not in known]:
        offered = " ".join(f"{name}={'|'.join(values)}" for name, values in grammar.choices.items())
        raise MorphoLensError(
            f"{unknown[0]} is not a choice of the {grammar.title} grammar, which has {offered or 'none'}"
        )
    return dict(known[choice.lower()] for choice in written)


def _lowered(cells: list[str]) -> set[str]:
    return {text.lower() for text in cells}

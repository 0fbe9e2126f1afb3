"""The one reader of inflection tables: datasets, training and test files, predictions and requests."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from morpholens.errors import MorphoLensError
from morpholens.sources.files import read_lines
from morpholens.sources.layout import ADVICE, ROLES, Layout, detect_layout, looks_like_bundle, named_layout
from morpholens.sources.rows import Row, has_added_quotes, rejoin_bundle, split_rows, with_tags_joined
from morpholens.text.bundles import tidy

SAMPLE_LINES = 300
SEPARATORS = "\t,;|"


class ReadOptions(NamedTuple):
    """What a user can say to settle an ambiguous file."""

    columns: str | None = None
    encoding: str | None = None
    sheet: str | None = None


class Entry(NamedTuple):
    line: int
    text: str
    lemma: str
    form: str
    bundle: str
    frequency: int | None = None
    source_form: str = ""
    source_bundle: str = ""


class Rejected(NamedTuple):
    line: int
    text: str
    reason: str


class Table(NamedTuple):
    """Every line of a file is an entry, is rejected, or is blank."""

    entries: list[Entry]
    rejected: list[Rejected]
    blank: int
    heading_lines: int  # how many of the rejected lines are the header or stand above it


def read_table(path: Path, options: ReadOptions | None = None, *, need_form: bool = True) -> Table:
    options = options or ReadOptions()
    lines = read_lines(path, options.encoding, options.sheet)
    try:
        separator, quoted, layout = _choose_reading(lines, options.columns)
        roles = set(layout.columns)
        if need_form and "form" not in roles:
            raise MorphoLensError(f"found no column of forms. {ADVICE}")
        if not ("analysis" in roles or ("bundle" in roles and roles & {"lemma", "source_form"})):
            raise MorphoLensError(f"a lemma and a bundle column are needed. {ADVICE}")
        table = _read(split_rows(lines, separator, quoted), layout, separator, need_form)
    except MorphoLensError as error:
        raise MorphoLensError(f"{path}: {error}") from error
    if not table.entries:
        unread = table.rejected[table.heading_lines :]
        detail = f" (line {unread[0].line}: {unread[0].reason})" if unread else ""
        raise MorphoLensError(f"{path}: no line holds a record{detail}.")
    return table


def _choose_reading(lines: list[str], columns: str | None) -> tuple[str, bool, Layout]:
    """The separator and layout under which most of the first lines make sense."""
    start = next((index for index, line in enumerate(lines) if line.strip()), None)
    if start is None:
        raise MorphoLensError("the file is empty.")
    sample = lines[: start + SAMPLE_LINES]
    filled = [line for line in sample if line.strip()]
    is_tsv = 2 * sum("\t" in line.strip() for line in filled) > len(filled)
    readings, doubts = [], []
    for separator in "\t" if is_tsv else SEPARATORS:
        quoted = separator != "\t" or has_added_quotes(filled)
        try:
            rows = list(split_rows(sample, separator, quoted))
            cells = [[cell.strip() for cell in row] for _, _, row in rows]
            if separator in ",;" and not any(";" in cell for row in cells for cell in row):
                cells = list(map(with_tags_joined, cells))
            layout = named_layout(columns, cells) if columns else detect_layout(cells)
            if layout:
                entries = _read(iter(rows), layout, separator, need_form=False).entries
                sound = sum(bool(entry.form) and looks_like_bundle(entry.bundle) for entry in entries)
                whole = sum(";" not in entry.lemma + entry.form for entry in entries)
                readings.append(((layout.header is not None, sound + whole), separator, quoted, layout))
        except MorphoLensError as doubt:
            doubts.append(doubt)
    if readings:
        return max(readings, key=lambda reading: reading[0])[1:]
    raise (
        doubts[0]
        if doubts
        else MorphoLensError(
            f"found no column of feature bundles such as N;PL, separated by tabs, commas or semicolons. {ADVICE}"
        )
    )


def _read(rows: Iterator[Row], layout: Layout, separator: str, need_form: bool) -> Table:
    entries, rejected, blank, heading_lines = [], [], 0, 0
    header: list[str] = []
    header_index = -1 if layout.header is None else layout.header
    reader = _RowReader(layout, separator, need_form)
    for index, (line, text, cells) in enumerate(rows):
        if not "".join(cells).strip():
            blank += text.count("\n") + 1
        elif index <= header_index or cells == header:
            header = cells
            rejected.append(Rejected(line, text, "header" if index >= header_index else "title above the header"))
            heading_lines += 1
        else:
            try:
                outcome = reader.entry(line, text, cells)
            except MorphoLensError as error:
                raise MorphoLensError(f"line {line}: {error}") from error
            if isinstance(outcome, str):
                rejected.append(Rejected(line, text, "comment" if text.startswith("#") else outcome))
            else:
                entries.append(outcome)
    return Table(entries, rejected, blank, heading_lines)


class _RowReader:
    def __init__(self, layout: Layout, separator: str, need_form: bool) -> None:
        # A role that the file lacks points at an empty cell added to the end of each row.
        self.lemma, self.form, self.bundle, self.frequency, self.source_form, self.source_bundle, self.analysis = (
            layout.columns.get(role, -1) for role in ROLES
        )
        self.last = max(index for role, index in layout.columns.items() if role != "frequency")
        self.width, self.separator, self.need_form = layout.width, separator, need_form
        self.layout = layout
        self.may_spill = separator in ",;" and self.bundle >= 0

    def entry(self, line: int, text: str, cells: list[str]) -> Entry | str:
        """The row's entry, or the reason why it has none."""
        if self.may_spill:
            cells = rejoin_bundle(cells, self.layout, self.separator)
        if len(cells) > self.width:
            while len(cells) > self.width and not cells[0].strip() and min(self.lemma, self.form) == 0:
                cells = cells[1:]
            if any(";" in cell and looks_like_bundle(cell) for cell in cells[self.width :]):
                return "a second bundle: two lines run together, or a separator inside a word"
        if len(cells) <= self.last and (self.need_form or len(cells) != self.form):
            return f"expected {self.last + 1} fields, found {len(cells)}"
        cells = cells + [""] * max(self.width + 1 - len(cells), 1)
        lemma, form, bundle = cells[self.lemma].strip(), cells[self.form].strip(), cells[self.bundle]
        if self.analysis >= 0:
            lemma, _, bundle = cells[self.analysis].strip().rpartition(" ")
        bundle, source_form = tidy(bundle), cells[self.source_form].strip()
        if not (lemma or source_form):
            return "empty lemma"
        if not bundle:
            return "empty bundle"
        if self.need_form and not form:
            return "empty form"
        frequency = _count(cells[self.frequency].strip()) if self.frequency >= 0 else None
        return Entry(line, text, lemma, form, bundle, frequency, source_form, tidy(cells[self.source_bundle]))


def _count(text: str) -> int | None:
    """A whole number, however a spreadsheet wrote it: 1200, 1,200, 1.200, 1200.0 or 1.2E3."""
    grouped = re.fullmatch(r"[1-9]\d{0,2}([,.'\s]\d{3})+", text)
    try:
        number = float(re.sub(r"\D", "", text) if grouped else text.replace(",", "."))
    except ValueError:
        return None
    return int(number) if number.is_integer() and 0 <= number < 1e15 else None

"""Splitting lines into cells, with the quotes that a spreadsheet adds and without those that a typist leaves out."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby
from statistics import mode

from morpholens.sources.layout import Layout, looks_like_bundle

Row = tuple[int, str, list[str]]  # line number, verbatim text, cells


def split_rows(lines: list[str], separator: str, quoted: bool) -> Iterator[Row]:
    if not quoted:
        yield from ((number, line, line.split(separator)) for number, line in enumerate(lines, 1))
        return
    index = 0
    while index < len(lines):
        length, cells = _quoted_row(lines[index : index + 20], separator)
        yield index + 1, "\n".join(lines[index : index + length]), cells
        index += length


def has_added_quotes(lines: list[str]) -> bool:
    """TSV has no quoting, and quotes occur in words. But a spreadsheet adds some, and leaves signs that it did."""
    usual = mode(line.count("\t") for line in lines)
    return any(
        looks_like_bundle(cell.strip('"')) or re.fullmatch('".*"".*"', cell) or line.count("\t") != usual
        for line in lines
        for cell in line.split("\t")
        if cell.startswith('"')
    )


def with_tags_joined(cells: list[str]) -> list[str]:
    """The row as it would be if its bundle had been quoted."""
    runs = groupby(cells[1:], lambda cell: cell in ("1", "2", "3", "4") or looks_like_bundle(cell))
    return cells[:1] + [cell for are_tags, run in runs for cell in ([";".join(run)] if are_tags else run)]


def rejoin_bundle(cells: list[str], layout: Layout, separator: str) -> list[str]:
    """Typed without quotes, as in `ev;evler;N;PL`, a bundle spills over the next cells."""
    start = layout.columns["bundle"]
    ends_the_row = start == max(layout.columns.values()) and all(map(_is_tag, cells[start + 1 :]))
    end = len(cells) if ends_the_row else len(cells) - (layout.width - start - 1)
    if end <= start + 1 or (";" in cells[start] and "(" not in cells[start]):
        return cells
    return [*cells[:start], separator.join(cells[start:end]), *cells[end:]]


def _quoted_row(lines: list[str], separator: str) -> tuple[int, list[str]]:
    """A row and the number of lines it spans. A stray quote spoils its own line, not those after it."""
    if '"' in lines[0]:
        reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
            inside = (piece for cell in cells if "\n" in cell for piece in re.split(f"[\n{separator}]", cell))
            if not any(piece.isupper() and looks_like_bundle(piece) for piece in inside):
                return reader.line_num, [cell.replace("\n", " ").replace("\t", " ") for cell in cells]
        except csv.Error:
            if lines[0].count('"') % 2 == 0:  # spaces after a closing quote
                return 1, next(csv.reader(lines[:1], delimiter=separator, skipinitialspace=True))
    return 1, lines[0].replace("\t", separator if separator == "\t" else " ").split(separator)


def _is_tag(cell: str) -> bool:
    cell = cell.strip()
    return not cell or cell.isupper() or cell in "01234" or looks_like_bundle(cell)

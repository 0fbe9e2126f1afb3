"""Picking verbs by a frequency list."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from morpholens.clauses.delimited import split_cells
from morpholens.errors import MorphoLensError
from morpholens.sources.files import read_lines
from morpholens.text.strings import normal

_GROUPED = re.compile(r"\d{1,3}([.,\s']\d{3})*|\d+")
_NUMBER = re.compile(rf"{_GROUPED.pattern}|[-+]?\d*[.,]?\d+(e[-+]?\d+)?", re.IGNORECASE)


class _Entry(NamedTuple):
    line: int
    word: str
    numbers: list[str]


def by_frequency(is_verb: Callable[[str], bool], path: Path, encoding: str | None = None) -> list[str]:
    """The verbs that the list has, commonest first.

    A line holds a word, perhaps with a count. A list with no counts, with ranks, or with several numbers a line
    (a fastText .vec file, say) is taken to be in order already. Letter case matters: Essen is not essen.
    """
    entries = _entries(read_lines(path, encoding))
    numbers = [entry.numbers[0] for entry in entries if len(entry.numbers) == 1]
    verbs = [entry for entry in entries if is_verb(entry.word)]
    if not verbs:
        raise MorphoLensError(f"{path} has none of the verbs. Give it one lemma a line, and its count.")
    is_ranked = numbers == [str(rank) for rank in range(1, len(numbers) + 1)]
    if 2 * len(numbers) > len(entries) and not is_ranked:
        if uncounted := [entry for entry in verbs if len(entry.numbers) != 1]:
            raise MorphoLensError(f"{path}, line {uncounted[0].line}: {uncounted[0].word} should have one count.")
        # 1.250 is a whole number unless some other number in the list cannot be one.
        whole = all(map(_GROUPED.fullmatch, numbers))
        verbs.sort(key=lambda entry: -_value(entry.numbers[0], whole))
    return list(dict.fromkeys(entry.word for entry in verbs))


def _entries(lines: list[str]) -> list[_Entry]:
    rows = split_cells(lines)
    has_columns = 2 * sum(len(row) > 1 for row in rows) > sum(map(any, rows))
    entries = []
    for line, fields in enumerate(rows if has_columns else (normal(text).split() for text in lines), 1):
        if words := [field for field in fields if field and not _NUMBER.fullmatch(field)]:
            word = words[0] if has_columns else " ".join(words)
            entries.append(_Entry(line, word, list(filter(_NUMBER.fullmatch, fields))))
    return entries


def _value(number: str, whole: bool) -> float:
    is_decimal = not whole and re.fullmatch(r"[^.,\s']*[.,]?[^.,\s']*", number)
    return float(number.replace(",", ".") if is_decimal else re.sub(r"\D", "", number))

"""Picking verbs by a frequency list."""

import re
from collections.abc import Callable
from pathlib import Path

from morpholens.errors import MorphoLensError
from morpholens.sources.files import read_lines
from morpholens.text.strings import normal

# A count with its thousands grouped is one field; otherwise commas and spaces separate fields.
_FIELD = re.compile(r"(?<![^\s\"])\d{1,3}(?:[, \u00a0\u202f]\d{3})+(?![\w.])|[^\s,;|\"]+")
_NUMBER = re.compile(r"[-+]?\d[\d.,\s]*(e[-+]?\d+)?", re.IGNORECASE)


def by_frequency(is_verb: Callable[[str], bool], path: Path) -> list[str]:
    """The verbs that the list has, commonest first.

    A line holds a word, perhaps with a count. A list with no counts, with ranks, or with several numbers a line
    (a fastText .vec file, say) is taken to be in order already. Letter case matters: Essen is not essen.
    """
    entries = []
    for line in read_lines(path):
        fields = _FIELD.findall(normal(line))
        if word := " ".join(field for field in fields if not _NUMBER.fullmatch(field)):
            entries.append((word, [field for field in fields if _NUMBER.fullmatch(field)]))
    counted = [(word, _count(numbers[0])) for word, numbers in entries if len(numbers) == 1]
    is_ranked = [count for _, count in counted] == list(range(1, len(counted) + 1))
    if 2 * len(counted) > len(entries) and not is_ranked:
        words = [word for word, _ in sorted(counted, key=lambda entry: -entry[1])]
    else:
        words = [word for word, _ in entries]
    if found := [word for word in dict.fromkeys(words) if is_verb(word)]:
        return found
    raise MorphoLensError(f"{path} has none of the verbs. Give it one lemma a line, and its count.")


def _count(text: str) -> float:
    try:
        return float(re.sub(r"[,\s]", "", text))
    except ValueError as error:
        raise MorphoLensError(f"The frequency list has {text!r}, which is not a count. Write it in digits.") from error

"""Words and sentences of text that has no annotation. Words must be written with spaces between them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from morpholens.complexity.conllu import Word

# Samples are drawn by the sentence, so a transcript without punctuation must still come in pieces.
LONGEST_SENTENCE = 100

_FULL_STOP = re.compile(r"[.!?…।॥۔؟։።。！？]\W*$")
_JOINERS = "-‐'’=·\u200c\u200d"  # part of a word when they stand inside it


def read_words(lines: Iterable[str]) -> Iterator[tuple[bool, Word]]:
    """Each word, after whether it opens a sentence. A sentence ends with its line at the latest."""
    for line in lines:
        length = 0
        for match in re.finditer(r"\S+", line):
            words, closes = _split(match[0])
            for word in words:
                yield length % LONGEST_SENTENCE == 0, word
                length += 1
            if closes:
                length = 0


@lru_cache(maxsize=1 << 18)
def _split(token: str) -> tuple[tuple[Word, ...], bool]:
    # Not \w, which would cut words at their combining marks.
    spaced = "".join(
        character if character in _JOINERS or unicodedata.category(character)[0] in "LMN" else " "
        for character in unicodedata.normalize("NFC", token).replace("\xad", "").replace("--", " ")
    )
    forms = [part.strip(_JOINERS) for part in spaced.split() if any(map(str.isalpha, part))]
    return tuple(map(Word, forms)), bool(_FULL_STOP.search(token[-8:]))

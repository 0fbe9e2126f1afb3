"""The order in which a word is matched, for one word or for a whole text."""

import unicodedata
from typing import NamedTuple

from morpholens.errors import MorphoLensError

LONGEST_QUERY = 500


class Stage(NamedTuple):
    match: str
    column: str
    is_lemma: bool

    @property
    def is_loose(self) -> bool:
        return self.match == "loose"


# The first stage that finds anything is the answer.
STAGES = (
    Stage("exact", "form_key", is_lemma=False),
    Stage("lemma", "lemma_key", is_lemma=True),
    Stage("loose", "form_loose_key", is_lemma=False),
    Stage("loose", "lemma_loose_key", is_lemma=True),
)


def checked_query(word: str) -> str:
    if len(word) > LONGEST_QUERY:
        raise MorphoLensError(f"The query has {len(word):,} characters; the limit is {LONGEST_QUERY}.")
    if any(unicodedata.category(character) == "Cs" for character in word):
        raise MorphoLensError("The query is not valid UTF-8 text.")
    return " ".join(word.split())

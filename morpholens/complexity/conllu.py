"""Reading CoNLL-U (universaldependencies.org/format.html), of any UD release."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from morpholens.errors import MorphoLensError
from morpholens.text.strings import normal

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
UNSPECIFIED = "_"
FAULTS_SHOWN = 5

_RANGE_OR_EMPTY_NODE = re.compile(r"\d+[-.]\d+")
_START = re.compile(r"[\d.-]+(\t[^\t]*){5}|[\d.-]+(\s+\S+){4}\s+(_|\S+=\S+)\s+(_|\d+)(\s+\S+){3}\s*$")


class Word(NamedTuple):
    """A syntactic word's morphology, in NFC. What is not annotated is an underscore."""

    form: str
    lemma: str = UNSPECIFIED
    pos: str = UNSPECIFIED
    features: str = UNSPECIFIED

    @property
    def is_lexical(self) -> bool:
        """Not punctuation, not unanalysable, and not a number in digits."""
        return self.pos not in ("PUNCT", "X") and (self.pos != "NUM" or self.form.isalpha())


def starts_like_conllu(line: str) -> bool:
    """Given the first line that is no comment. Generous, so that a damaged treebank is not measured as prose."""
    return bool(_START.match(line))


@lru_cache(maxsize=1 << 16)
def feature_pairs(features: str) -> tuple[tuple[str, str], ...]:
    """`Case=Acc,Nom` is one pair, as in the authors' counts."""
    if features == UNSPECIFIED:
        return ()
    pairs = [pair.strip().partition("=") for pair in features.split("|")]
    if not all(name and value for name, _, value in pairs):
        raise ValueError(f"FEATS is {features[:60]!r}, not Name=Value pairs joined by |")
    return tuple(dict.fromkeys((name, value) for name, _, value in pairs))


def read_words(lines: Iterable[str], file: str) -> Iterator[tuple[int, str, bool, Word]]:
    """Each syntactic word: its line's number and text, whether it opens a sentence, and the word.

    Multiword ranges and empty nodes are passed over. Malformed lines are raised together, after the last word.
    """
    known: dict[tuple[str, ...], Word] = {}
    faults: list[str] = []
    opens = True
    for number, line in enumerate(lines, 1):
        fields = line.split("\t")
        try:
            if len(fields) != len(COLUMNS) or not fields[0].isdecimal():
                _check_other_line(line, fields)
                opens = opens or line.isspace()
                continue
            key = (fields[1], fields[2], fields[3], fields[5])
            word = known.get(key) or known.setdefault(key, _word(key))
        except ValueError as error:
            faults.append(f"{file}, line {number}: {error}")
            if len(faults) > FAULTS_SHOWN:
                faults[-1] = "More lines are malformed."
                break
            continue
        # Joining files end to end can lose the blank line between two sentences.
        yield number, line, opens or fields[0] == "1", word
        opens = False
    if faults:
        raise MorphoLensError("\n".join(faults))


def _word(fields: tuple[str, ...]) -> Word:
    form, lemma, pos, features = fields
    word = Word(normal(form), normal(lemma), intern(pos.strip()), intern(features.strip()))
    if "" in word:
        column = ("FORM", "LEMMA", "UPOS", "FEATS")[word.index("")]
        raise ValueError(f"{column} is empty, where CoNLL-U writes an underscore")
    feature_pairs(word.features)
    return word


def _check_other_line(line: str, fields: list[str]) -> None:
    if line.startswith("# global.columns") and tuple(line.partition("=")[2].split()) != COLUMNS:
        raise ValueError("this is CoNLL-U Plus with columns of its own; convert it to the standard ten")
    if not line.strip() or line.lstrip("\ufeff").startswith("#"):
        return
    if len(fields) != len(COLUMNS):
        raise ValueError(f"CoNLL-U has {len(COLUMNS)} tab-separated columns, and this line has {len(fields)}")
    if not _RANGE_OR_EMPTY_NODE.fullmatch(fields[0]):
        raise ValueError(f"the ID {fields[0][:20]!r} is not a number, a range such as 1-2 or an empty node such as 1.1")

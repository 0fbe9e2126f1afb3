"""A corpus as arrays of numbers, and samples of it."""

from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

from morpholens.complexity import conllu, plain_text
from morpholens.complexity.conllu import UNSPECIFIED, Word
from morpholens.complexity.settings import Sampling
from morpholens.complexity.treebanks import named_conllu
from morpholens.errors import MorphoLensError
from morpholens.sources.files import stream_lines


@dataclass(frozen=True)
class Corpus:
    """The words that the measures keep. `tokens` index `types`, which are lower-cased."""

    types: list[Word]
    tokens: np.ndarray
    sentence_starts: np.ndarray
    words: int  # before any were dropped
    lemmatised: bool

    def sample(self, sampling: Sampling, number: int) -> np.ndarray:
        """The tokens of whole sentences drawn at random, with the last one cut to fit."""
        random = np.random.default_rng([sampling.seed, number])
        size, lengths = sampling.sample_size, np.diff(self.sentence_starts, append=len(self.tokens))
        if sampling.with_replacement:
            drawn = random.integers(len(lengths), size=size)  # every sentence has a word, so this is enough
        elif size <= len(self.tokens):
            drawn = random.permutation(len(lengths))
        else:
            raise MorphoLensError(
                f"{len(self.tokens):,} words are too few to draw {size:,} without replacement. Lower --sample-size."
            )
        ends = np.cumsum(lengths[drawn])
        count = np.searchsorted(ends, size) + 1
        drawn, ends = drawn[:count], ends[:count]
        shifts = self.sentence_starts[drawn] - (ends - lengths[drawn])
        return self.tokens[np.repeat(shifts, lengths[drawn])[:size] + np.arange(size)]


def read_corpus(files: Iterable[Path], encoding: str | None = None) -> Corpus:
    numbers: dict[Word, int] = {}
    read, openings = array("i"), array("b")
    for opens, word in chain.from_iterable(_words(file, encoding) for file in files):
        read.append(numbers.setdefault(word, len(numbers)))
        openings.append(opens)
    tokens = np.asarray(read)
    keep = np.array([word.is_lexical for word in numbers], bool)[tokens]
    has_lemma = np.array([word.lemma != UNSPECIFIED for word in numbers], bool)[tokens]
    if not keep.any():
        raise MorphoLensError("there are no words to measure.")
    # Dropping the words that lack a lemma makes sense only where they are the exception.
    lemmatised = bool(has_lemma[keep].mean() >= 0.5)
    if lemmatised:
        keep &= has_lemma
    sentences = np.cumsum(openings)[keep]
    used, kept = np.unique(tokens[keep], return_inverse=True)
    words = map(list(numbers).__getitem__, used.tolist())
    types = [Word(form.lower(), lemma.lower(), pos, features) for form, lemma, pos, features in words]
    return Corpus(types, kept, np.flatnonzero(np.diff(sentences, prepend=-1)), len(tokens), lemmatised)


def _words(file: Path, encoding: str | None) -> Iterator[tuple[bool, Word]]:
    lines = stream_lines(file, encoding)
    head = []
    for line in lines:
        head.append(line)
        if line.strip() and not line.startswith("#"):
            break
    if named_conllu(file) or any(conllu.starts_like_conllu(line) or line.startswith("# sent_id") for line in head):
        return ((opens, word) for _, _, opens, word in conllu.read_words(chain(head, lines), str(file)))
    return plain_text.read_words(chain(head, lines))

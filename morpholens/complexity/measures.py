"""The measures that are counted on a sample: all but inflection accuracy."""

import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from morpholens.complexity.conllu import UNSPECIFIED, Word, feature_pairs
from morpholens.complexity.corpus import Corpus
from morpholens.complexity.settings import Sampling
from morpholens.experiment.workers import cores


class Score(NamedTuple):
    """A mean and a standard deviation over samples, or the reason that there are none."""

    mean: float | None = None
    spread: float | None = None
    null_reason: str | None = None

    @classmethod
    def of(cls, values: Sequence[float] | np.ndarray) -> "Score":
        return cls(float(np.mean(values)), float(np.std(values, ddof=1)) if len(values) > 1 else None)


def unsupported(corpus: Corpus) -> dict[str, str]:
    """The measures that the corpus's annotation cannot support, each with the reason."""
    withheld = np.array([word.form == UNSPECIFIED for word in corpus.types])[corpus.tokens].mean() > 0.5
    tags = {word.pos for word in corpus.types} - {UNSPECIFIED}
    lacks = (
        ("the word forms are withheld", withheld, ("ttr", "msp", "ws", "wh", "ia")),
        ("no lemmas", not corpus.lemmatised, ("msp", "lh", "is", "ia")),
        ("no features", all(word.features == UNSPECIFIED for word in corpus.types), ("is", "mfh", "ia")),
        ("no parts of speech", not tags, ("is", "pos_entropy")),
        ("no word is tagged VERB", "VERB" not in tags, ("is",)),
    )
    return {measure: reason for reason, holds, measures in reversed(lacks) if holds for measure in measures}


def count_measures(corpus: Corpus, sampling: Sampling, measures: Sequence[str]) -> dict[str, Score]:
    index = Index(corpus)

    def measure(number: int) -> list[float]:
        tokens = corpus.sample(sampling, number)
        values = index.counted(tokens)
        if "ws" in measures:
            values["ws"] = index.word_structure(tokens, np.random.default_rng([sampling.seed, number, 1]))
        return [values[name] for name in measures]

    # Most of the time goes into zlib, which runs outside the interpreter's lock.
    with ThreadPoolExecutor(min(cores(), 4)) as pool:
        table = np.array(list(pool.map(measure, range(sampling.samples))))
    return dict(zip(measures, map(Score.of, table.T), strict=True))


class Index:
    """Numbers for the forms, lemmas, tags and features of a corpus's types, so that measuring is counting."""

    def __init__(self, corpus: Corpus) -> None:
        columns = (_numbered(list(map(itemgetter(field), corpus.types))) for field in range(len(Word._fields)))
        (self.form, forms), (self.lemma, _), (self.pos, tags), (self.bundle, bundles) = columns

        pairs = list(map(feature_pairs, bundles))
        sizes = np.array(list(map(len, pairs)))
        self.pair, _ = _numbered([f"{name}={value}" for bundle in pairs for name, value in bundle])
        self.pair_bundle = np.repeat(np.arange(len(bundles)), sizes)

        # A mark is a verb lemma with a feature name. A verb type makes one for each of its features.
        name, names = _numbered([name for bundle in pairs for name, _ in bundle])
        verbs = np.flatnonzero((np.array(tags) == "VERB")[self.pos])
        self.mark_type = np.repeat(verbs, sizes[self.bundle[verbs]])
        mark_name = name[_spans((np.cumsum(sizes) - sizes)[self.bundle[verbs]], sizes[self.bundle[verbs]])]
        marks, self.mark = np.unique(self.lemma[self.mark_type] * len(names) + mark_name, return_inverse=True)
        self.mark_lemma = marks // max(len(names), 1)

        self.characters = np.frombuffer((" ".join(forms) + " ").encode("utf-32-le"), "<u4")
        self.lengths = np.array([len(form) + 1 for form in forms])  # with the space that follows
        self.starts = np.cumsum(self.lengths) - self.lengths

    def counted(self, tokens: np.ndarray) -> dict[str, float]:
        forms, lemmas = np.bincount(self.form[tokens]), np.bincount(self.lemma[tokens])
        bundles = np.bincount(self.bundle[tokens], minlength=self.bundle.max() + 1)
        drawn = np.bincount(tokens, minlength=len(self.form)) > 0
        marks = np.flatnonzero(np.bincount(self.mark[drawn[self.mark_type]]))
        return {
            "ttr": float(np.count_nonzero(forms) / len(tokens)),
            "msp": float(np.count_nonzero(forms) / np.count_nonzero(lemmas)),
            "wh": entropy(forms),
            "lh": entropy(lemmas),
            "is": float(np.bincount(self.mark_lemma[marks]).max(initial=0)),
            "mfh": entropy(np.bincount(self.pair, bundles[self.pair_bundle])),
            "pos_entropy": entropy(np.bincount(self.pos[tokens])),
        }

    def word_structure(self, tokens: np.ndarray, random: np.random.Generator) -> float:
        """How much better the text compresses than one in which each form is a random string of its length."""
        forms, order = np.unique(self.form[tokens], return_inverse=True)
        lengths = self.lengths[forms]
        ends = np.cumsum(lengths)
        lexicon = self.characters[_spans(self.starts[forms], lengths)]
        inside = np.ones(len(lexicon), bool)
        inside[ends - 1] = False
        text = _spans((ends - lengths)[order], lengths[order])[:-1]
        scrambled = lexicon.copy()
        scrambled[inside] = random.choice(lexicon[text[inside[text]]], np.count_nonzero(inside))
        code = _byte_code(lexicon[text])
        return _compression_ratio(code(lexicon[text])) - _compression_ratio(code(scrambled[text]))


def entropy(counts: np.ndarray) -> float:
    """In bits, by maximum likelihood."""
    shares = counts[counts > 0] / counts.sum()
    return float((shares * np.log2(1 / shares)).sum())


def _numbered(values: list[str]) -> tuple[np.ndarray, list[str]]:
    """Each value's position among the distinct values, and those."""
    encoded = pa.array(values, pa.large_string()).dictionary_encode()
    return encoded.indices.to_numpy().astype(int), encoded.dictionary.to_pylist()


def _spans(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def _byte_code(text: np.ndarray) -> Callable[[np.ndarray], bytes]:
    """One byte a character, whatever the script. More than 256 characters, as in Hangul, take UTF-8's lengths."""
    first = np.full(text.max() + 1, len(text))
    np.minimum.at(first, text, np.arange(len(text)))
    alphabet = np.flatnonzero(first < len(text))
    numbers = np.zeros(len(first), "<u4")
    numbers[alphabet[np.argsort(first[alphabet])]] = np.arange(len(alphabet))
    if len(alphabet) <= 256:
        return lambda characters: numbers[characters].astype(np.uint8).tobytes()
    return lambda characters: "".join(map(chr, numbers[characters].tolist())).encode("utf-8", "surrogatepass")


def _compression_ratio(content: bytes) -> float:
    return len(content) / len(zlib.compress(content, 9))

"""Finding a language's function words, and writing the commonest as one character each."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from morpholens.systems.base import Item
from morpholens.text.bundles import features
from morpholens.text.strings import normal

FIRST_SYMBOL = 0xF0000  # a private-use plane
FEWEST_LEXEMES = 3
COMMON = 0.1  # a word found with this share of the lexemes is a function word
PREDICTABLE = 0.25  # so is a rarer one, if it follows this often from the features that always come with it


def words(clause: str) -> tuple[list[str], str]:
    """The words, and the closing punctuation."""
    end = len(clause)
    while end and unicodedata.category(clause[end - 1]).startswith("P"):
        end -= 1
    return clause[:end].split(" "), clause[end:]


class Shorthand:
    def __init__(self, items: Sequence[Item]) -> None:
        lexemes: defaultdict[str, set[str]] = defaultdict(set)
        always: dict[str, frozenset[str]] = {}
        counts: Counter[str] = Counter()
        holders: defaultdict[str, set[int]] = defaultdict(set)
        for index, item in enumerate(items):
            bundle = frozenset(features(item.bundle))
            for feature in bundle:
                holders[feature].add(index)
            for word in set(words(item.form)[0]):
                lexemes[word].add(item.lemma)
                always[word] = always.get(word, bundle) & bundle
                counts[word] += 1

        def chances(word: str) -> int:
            return len(set.intersection(*(holders[name] for name in always[word]))) if always[word] else len(items)

        shared = [word for word in lexemes if len(lexemes[word]) >= FEWEST_LEXEMES]
        # Lexemes are counted by weight, so that a long tail with an example or two each does not raise the bar.
        sizes = Counter(item.lemma for item in items).values()
        many = COMMON * len(items) ** 2 / sum(size**2 for size in sizes)
        common = sorted(word for word in shared if len(lexemes[word]) >= many)
        self.symbols = {word: chr(code) for code, word in enumerate(common, FIRST_SYMBOL)}
        self._spellings = {ord(symbol): f" {word}" for word, symbol in self.symbols.items()}
        self.function_words = {
            word for word in shared if word in self.symbols or counts[word] >= PREDICTABLE * chances(word)
        }

    def shorten(self, clause: str) -> str:
        """Every word is a symbol, or is spelled out after a space."""
        found, closing = words(clause)
        return "".join(self.symbols.get(word, f" {word}") for word in found) + closing

    def expanded(self, scores: dict[str, float]) -> dict[str, float]:
        """Scored shorthand as scored clauses. A clause that was written in two ways keeps the better score."""
        return {
            normal(text.translate(self._spellings)): scores[text] for text in sorted(scores, key=scores.__getitem__)
        }

    def core(self, clause: str) -> str:
        """What a clause says about its lexeme: the words that are not function words, each after a space."""
        found, _ = words(clause)
        return "".join(f" {word}" for word in [word for word in found if word not in self.function_words] or found)

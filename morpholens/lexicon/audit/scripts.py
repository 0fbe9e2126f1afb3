"""Letters from another script, and letters that only look like the dataset's own."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

from morpholens.lexicon.audit.findings import Doubt, Finding, Record, is_habit

# Each group is one shape: Latin first, then Cyrillic and Greek, or two spellings within one script.
_SHAPES = """
    aа cс eе iі jј oоο pрρ sѕ xх yу hһ qԛ wԝ vν əәǝ æӕ äӓ ëё ïї öӧ ăӑ èѐ ɛε ɣγ
    AАΑ BВΒ CС EЕΕ HНΗ IІӀΙ JЈ KКΚ MМΜ NΝ OОΟ PРΡ SЅ TТΤ XХΧ YΥ ZΖ
    şș ţț ŞȘ ŢȚ gɡ يی كک
"""
_TWINS = {letter: shape.replace(letter, "") for shape in _SHAPES.split() for letter in shape}
_WRITTEN_TOGETHER = {"CJK", "HIRAGANA", "KATAKANA", "HANGUL"}

# Pashto uses both ي and ی. Within one script, a letter is a slip only if its twin is this many times as common.
TWIN_RATIO = 10


@cache
def script(character: str) -> str | None:
    if unicodedata.category(character) not in ("Lu", "Ll", "Lt", "Lo"):
        return None
    name = unicodedata.name(character, "UNNAMED").split()[0]
    return "East Asian" if name in _WRITTEN_TOGETHER else name.capitalize()


def foreign_letters(records: Sequence[Record]) -> Iterator[Finding]:
    """At most one finding for each record."""
    spelling = _Spelling(records)
    for record in records:
        if doubt := spelling.doubt(record.form, "form", record.lemma) or spelling.doubt(
            record.lemma, "lemma", record.lemma
        ):
            yield Finding(record, doubt)


def habitual_look_alikes(records: Sequence[Record]) -> Iterator[Finding]:
    """One finding for each look-alike that has replaced its twin throughout. No record is more wrong than another."""
    spelling = _Spelling(records)
    for letter, twin in spelling.replacements():
        mixed = [record for record in records if letter in record.form and script(twin) in map(script, record.form)]
        if is_habit(len(mixed), len(records)):
            cause = f"{_named(letter)} stands for {_named(twin)} throughout"
            evidence = f"{len(mixed):,} forms have it among {script(twin)} letters, and none has its twin"
            doubt = Doubt("look_alike", cause, evidence, mixed[0].form.replace(letter, twin), 0.5)
            yield Finding(mixed[0], doubt, len(mixed))


class _Spelling:
    """How often a dataset uses each letter and script."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._records = len(records)
        self._uses = Counter(letter for record in records for letter in {*record.form, *record.lemma})
        self._script_uses: Counter[str | None] = Counter()
        for letter, count in self._uses.items():
            self._script_uses[script(letter)] += count
        del self._script_uses[None]
        self._main = max(self._script_uses, key=lambda name: (self._script_uses[name], name), default=None)
        self._unusual = {
            letter
            for letter in self._uses
            if script(letter) not in (self._main, None) or self._twin(letter, script(letter))
        }

    def doubt(self, text: str, field: str, lemma: str) -> Doubt | None:
        if self._unusual.isdisjoint(text):
            return None
        words = [(word, self._main_script(word)) for word in re.split(r"([\s-])", text)]
        letters = [(letter, own, self._twin(letter, own)) for word, own in words for letter in word]
        for letter, own, twin in letters:
            if twin:
                expected = "".join(twin or letter for letter, _, twin in letters)
                evidence = (
                    f"the {field} has {_named(letter)}, as {self._uses[letter]:,} records do; "
                    f"{self._uses[twin]:,} have {_named(twin)}"
                )
                cause = (
                    f"{letter} stands for {twin}"
                    if script(letter) == own
                    else f"{script(letter)} look-alikes in {own} words"
                )
                return Doubt("look_alike", cause, evidence, expected)
        for letter, own, _ in letters:
            if script(letter) not in (own, None) and not self._is_habit(letter):
                cause = f"{script(letter)} letters in {own} words"
                return Doubt("mixed_script", cause, f"the {field} holds {_named(letter)}", strength=0.6)
        own = self._main_script(text)
        of_lemma = self._main_script(lemma)
        foreign = own and of_lemma and own not in map(script, lemma)
        if foreign and not any(self._is_habit(letter) for letter in text if script(letter) == own):
            cause = f"{own} forms of {of_lemma} lemmas"
            return Doubt("mixed_script", cause, f"the form is in {own} letters, and its lemma is not", strength=0.8)
        return None

    def replacements(self) -> Iterator[tuple[str, str]]:
        """Letters of another script, each with its twin in the main script, which the dataset never uses."""
        for letter in sorted(self._unusual):
            for twin in _TWINS.get(letter, ""):
                if script(letter) != self._main == script(twin) and not self._uses[twin]:
                    yield letter, twin

    def _is_habit(self, letter: str) -> bool:
        return is_habit(self._uses[letter], self._records)

    def _main_script(self, text: str) -> str | None:
        """A letter that has a twin says nothing of its word's script."""
        telling = Counter(script(letter) for letter in text if letter not in _TWINS)
        used = filter(None, map(script, text))
        return max(used, key=lambda name: (telling[name], self._script_uses[name]), default=None)

    def _twin(self, letter: str, own: str | None) -> str | None:
        """The letter of the word's `own` script that looks the same, if the dataset prefers it."""
        for twin in _TWINS.get(letter, ""):
            if script(twin) != own:
                continue
            if script(letter) == own:
                preferred = self._uses[twin] >= TWIN_RATIO * self._uses[letter]
            else:
                preferred = self._uses[twin] > 0 or not self._is_habit(letter)
            if preferred:
                return twin
        return None


def _named(letter: str) -> str:
    return f"{script(letter)} {letter} (U+{ord(letter):04X})"

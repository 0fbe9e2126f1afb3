"""A language's settings, and the two search keys that follow from them."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, partial

from morpholens.errors import MorphoLensError
from morpholens.resources import DATA

# Accents, Hebrew and Arabic vowel points, and the Devanagari nukta. Other marks are parts of letters.
_DIACRITICS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670\u093c]")
_SECTIONS = {"exact": str, "loose": str, "citation_endings": list}


def bundled_settings(code: str | None) -> str:
    return _bundled().get(code or "", "")


class Language:
    def __init__(self, settings: str = "") -> None:
        default, own = _parse(bundled_settings("default")), _parse(settings)
        self._exact = _folder(default["exact"] | own["exact"])
        self._loose = _folder(default["loose"] | own["loose"])
        self.citation_endings: dict[str, list[str]] = {
            pos.upper(): sorted(endings, key=len, reverse=True) for pos, endings in own["citation_endings"].items()
        }

    def exact_key(self, text: str) -> str:
        """Ignores case, Unicode normalisation and keyboard variants: nothing that tells words apart."""
        folded = self._exact(self._exact(unicodedata.normalize("NFC", text)).lower())
        return unicodedata.normalize("NFC", folded).strip(" ")

    def loose_key(self, text: str) -> str:
        """Also ignores diacritics and details of transcription, so different words may share it."""
        return self._loosen(self.exact_key(text))

    def keys(self, words: Sequence[str]) -> tuple[list[str], list[str]]:
        """Both keys of many one-line words. One pass over the joined text is several times faster than a loop."""
        if not words:
            return [], []
        exact = self.exact_key("\n".join(words))
        if " \n" in exact or "\n " in exact:
            exact = "\n".join(key.strip(" ") for key in exact.split("\n"))
        return exact.split("\n"), self._loosen(exact).split("\n")

    def _loosen(self, key: str) -> str:
        # Cyrillic й is a letter of its own, though Unicode decomposes it.
        decomposed = unicodedata.normalize("NFD", self._loose(key)).replace("и\u0306", "й")
        return self._loose(_DIACRITICS.sub("", decomposed))


@cache
def language(settings: str = "") -> Language:
    return Language(settings)


@cache
def _bundled() -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in (DATA / "languages").glob("*.toml")}


def _parse(settings: str) -> dict[str, dict]:
    try:
        sections = tomllib.loads(unicodedata.normalize("NFC", settings))
    except tomllib.TOMLDecodeError as error:
        raise MorphoLensError(f"The language settings are not valid TOML: {error}") from error
    for name, section in sections.items():
        if name not in _SECTIONS or not isinstance(section, dict):
            raise MorphoLensError(f"The language settings have {name!r}; the sections are {', '.join(_SECTIONS)}.")
        for key, value in section.items():
            well_typed = isinstance(value, _SECTIONS[name]) and all(isinstance(part, str) for part in value)
            if not key or not well_typed or "\n" in key + "".join(value):
                example = 'V = ["mek"]' if name == "citation_endings" else '"ş" = "s"'
                raise MorphoLensError(f"In the language settings, [{name}] {key!r} should look like {example}.")
    return {name: sections.get(name, {}) for name in _SECTIONS}


def _folder(folds: dict[str, str]) -> Callable[[str], str]:
    pattern = re.compile("|".join(map(re.escape, sorted(folds, key=len, reverse=True))))
    return partial(pattern.sub, lambda match: folds[match[0]])

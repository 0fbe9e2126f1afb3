"""The datasets that can be loaded by name."""

import re
from collections import defaultdict
from difflib import get_close_matches
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from morpholens.errors import MorphoLensError
from morpholens.sources.bundled import REFERENCE_LABEL, bundled_table
from morpholens.sources.download import Pin

DEFAULTS = ("tur", "urd", "evn", "ckt", "ron")
REFERENCE = "tur-reference"
STAND_INS = {"tur": "tur-2021"}
NO_LICENCE = "none stated"


class Source(NamedTuple):
    """A dataset's name and provenance."""

    name: str
    kind: str  # unimorph, variant, shared task, clauses, reference, user, treebank or generated
    language: str | None = None
    licence: str = NO_LICENCE
    upstream: str | None = None
    pins: tuple[Pin, ...] = ()
    columns: str = "lemma,form,bundle"


@cache
def catalogue() -> dict[str, Source]:
    reference = Source(REFERENCE, "reference", "tur", "MIT", REFERENCE_LABEL)
    return {source.name: source for source in (*_unimorph(), *_others(), reference)}


@cache
def language_names() -> dict[str, str]:
    return {row["code"]: row["language"] for row in bundled_table("pins/unimorph.tsv")}


def find(name: str) -> Source:
    """A dataset by its code, or a language's main dataset by the language's name, in any letter case."""
    spellings = {language.lower(): code for code, language in language_names().items()}
    spellings |= {code.lower(): code for code in catalogue()}
    wanted = name.strip().lower()
    if wanted in spellings:
        return catalogue()[spellings[wanted]]
    near = get_close_matches(wanted, spellings, n=4) + [other for other in spellings if wanted in other.split()]
    codes = dict.fromkeys(spellings[other] for other in near)
    hints = ", ".join(f"{code} ({language_names().get(catalogue()[code].language or '', code)})" for code in codes)
    advice = f"Did you mean {hints}?" if hints else "`morpholens datasets --available` lists them."
    raise MorphoLensError(f"No pinned dataset, and no file, is called {name!r}. {advice}")


def language_code(language: str) -> str:
    """An ISO 639-3 code, given the code or a pinned language's name."""
    wanted = language.strip().lower()
    code = {name.lower(): code for code, name in language_names().items()}.get(wanted, wanted)
    if code not in language_names() and not re.fullmatch("[a-z]{3}", code):
        raise MorphoLensError(f"{language!r} is not a three-letter ISO 639-3 code, such as tur.")
    return code


def pinned_group(group: str) -> list[Pin]:
    return [Pin.from_row(row) for row in bundled_table("pins/other.tsv") if row["group"] == group]


def _unimorph() -> list[Source]:
    groups = defaultdict(list)
    for row in bundled_table("pins/unimorph.tsv"):
        groups[row["code"] if row["main"] == "yes" else _variant_name(row["code"], row["path"])].append(row)
    return [
        Source(
            name,
            "unimorph" if name == rows[0]["code"] else "variant",
            rows[0]["code"],
            rows[0]["licence"] or NO_LICENCE,
            rows[0]["source"] or None,
            tuple(map(Pin.from_row, rows)),
        )
        for name, rows in groups.items()
    ]


def _variant_name(code: str, path: str) -> str:
    name = PurePosixPath(path).name.removesuffix(".tsv").lower().replace(".", "-")
    return name if name.startswith(code) else f"{code}-{name}"


def _others() -> list[Source]:
    licences = {row["repo"]: row["licence"] for row in bundled_table("pins/unimorph.tsv") if row["licence"]}
    sources = []
    for group in ("tur-2021", "deu-2021"):
        pins = tuple(pinned_group(group))
        sources.append(Source(group, "shared task", group[:3], upstream="SIGMORPHON 2021 task 0", pins=pins))
    for group in ("eng-verbs", "dan-before-fix", "dan-after-fix"):
        (pin,) = pinned_group(group)
        licence = licences.get(pin.repo, NO_LICENCE)
        sources.append(Source(group, "variant", group[:3], licence, "UniMorph, at another commit", (pin,)))
    for group, kind, folder, upstream in (
        ("mrl2022", "clauses", "inf/", "MRL 2022 shared task, sampled from MightyMorph"),
        ("sigmorphon2023", "shared task", "part1/", "SIGMORPHON 2023 inflection task"),
    ):
        sets = defaultdict(list)
        for pin in pinned_group(group):
            if pin.path.startswith(folder):
                sets[PurePosixPath(pin.path).stem].append(pin)
        sources += [
            Source(f"{group}-{name}", kind, name[:3], NO_LICENCE, upstream, tuple(files), "lemma,bundle,form")
            for name, files in sets.items()
        ]
    return sources

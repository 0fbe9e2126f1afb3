"""From what a user names to the files of a corpus: a pinned treebank, a file or a folder."""

import re
from collections import defaultdict
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from morpholens.errors import MorphoLensError, Report
from morpholens.sources.bundled import bundled_table
from morpholens.sources.catalogue import NO_LICENCE, language_code, language_names
from morpholens.sources.download import Pin, Unobtainable, fetch

_PACKED = r"(\.(gz|xz|zip))?"
_CONLLU = re.compile(rf"\.conllu?{_PACKED}$", re.IGNORECASE)
_TEXT = re.compile(rf"\.txt{_PACKED}$", re.IGNORECASE)
_SUFFIX = re.compile(rf"(?<=.)\.\w+{_PACKED}$", re.IGNORECASE)


class Treebank(NamedTuple):
    """A corpus before it is read. A pinned one has pins; a user's has paths, and may be plain text."""

    name: str
    paths: tuple[Path, ...] = ()
    pins: tuple[Pin, ...] = ()
    language: str | None = None
    language_name: str | None = None
    wals_code: str | None = None
    licence: str = NO_LICENCE

    def files(self) -> list[Path]:
        try:
            return [*self.paths, *map(fetch, self.pins)]
        except Unobtainable as error:
            raise Unobtainable(f"{self.name} cannot be had: {error}") from error


@cache
def pinned() -> dict[str, Treebank]:
    groups = defaultdict(list)
    for row in bundled_table("pins/treebanks.tsv"):
        groups[row["treebank"]].append(row)
    return {
        name: Treebank(
            name,
            pins=tuple(map(Pin.from_row, rows)),
            language=rows[0]["iso"],
            language_name=name.split("-")[0].replace("_", " "),
            wals_code=rows[0]["wals"] or None,
            licence=rows[0]["licence"],
        )
        for name, rows in groups.items()
    }


def obtainable(report: Report) -> list[Treebank]:
    found, problems = [], {}
    for treebank in pinned().values():
        try:
            treebank.files()
            found.append(treebank)
        except Unobtainable as error:
            problems[treebank.name] = str(error)
    first = next(iter(problems.values()), None)
    if not found:
        raise MorphoLensError(f"None of the pinned treebanks can be had. {first}")
    if problems:
        report(f"Left out {len(problems)} treebanks: {', '.join(problems)}.\n{first}")
    return found


def find_pinned(name: str) -> Treebank | None:
    wanted = name.strip().lower().removeprefix("ud_")
    return next((treebank for treebank in pinned().values() if treebank.name.lower() == wanted), None)


def find(source: str) -> list[Treebank]:
    """One corpus, or one for each subfolder of a folder such as a UD release. What is on disk goes before a pin."""
    path = Path(source).expanduser()
    if source and path.is_dir():
        return _in_folder(path.resolve())
    if source and path.exists():
        return [Treebank(_own_name(_SUFFIX.sub("", path.name)), (path,))]
    if treebank := find_pinned(source):
        return [treebank]
    near = [name for name in pinned() if source and source.lower() in name.lower()]
    near = near[:6] or get_close_matches(source, pinned())
    advice = f"Did you mean {', '.join(near)}?" if near else "`morpholens complexity --show treebanks` lists them."
    raise MorphoLensError(f"No file, folder or pinned treebank is called {source!r}. {advice}")


def find_all(sources: list[str]) -> list[Treebank]:
    """Each corpus once. Files of the same name are told apart by their folders."""
    found = list(dict.fromkeys(treebank for source in sources for treebank in find(source)))
    names = [treebank.name for treebank in found]
    return [
        treebank._replace(name=str(treebank.paths[0])) if names.count(treebank.name) > 1 else treebank
        for treebank in found
    ]


def described(treebank: Treebank, name: str | None, language: str | None) -> Treebank:
    """With the name and the language that the user gave. A pinned treebank keeps its own."""
    if treebank.pins:
        return treebank
    treebank = treebank._replace(name=_own_name(name.strip())) if name and name.strip() else treebank
    if not language:
        return treebank
    for sister in pinned().values():
        if language.lower() in (sister.language, (sister.language_name or "").lower()):
            return sister._replace(name=treebank.name, paths=treebank.paths, pins=(), licence=treebank.licence)
    code = language_code(language)
    return treebank._replace(language=code, language_name=language_names().get(code))


def named_conllu(path: Path) -> bool:
    return bool(_CONLLU.search(path.name))


def _in_folder(folder: Path) -> list[Treebank]:
    def holding(parent: Path, suffix: re.Pattern[str]) -> list[Treebank]:
        files = sorted(path for path in parent.glob("[!.]*") if suffix.search(path.name) and path.is_file())
        return [Treebank(_own_name(parent.name), tuple(files))] if files else []

    found = (
        holding(folder, _CONLLU)
        or [treebank for child in sorted(folder.glob("[!.]*")) for treebank in holding(child, _CONLLU)]
        or holding(folder, _TEXT)
    )
    if not found:
        raise MorphoLensError(f"{folder} holds no .conllu or .txt file.")
    return found


def _own_name(name: str) -> str:
    """Another release of a pinned treebank must not take the pinned one's place."""
    return f"my-{name}" if name in pinned() else name

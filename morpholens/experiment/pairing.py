"""Deciding which prediction file answers which gold file, and which line answers which item."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from morpholens.errors import MorphoLensError
from morpholens.experiment.tasks import answer, canonical, key
from morpholens.systems.base import Item

# In a folder that holds a whole shared task, the first of these endings that occurs picks the files.
GOLD_ENDINGS = (".gold", ".tst", ".test")
TRAIN_ENDINGS = (".train", ".trn")
_IGNORED = (".md", ".pdf", ".py", ".json")


class Matched(NamedTuple):
    answers: list[str | None]
    missing: int
    surplus: int


def files_in(paths: Sequence[Path], endings: Sequence[str] = ()) -> list[Path]:
    files = []
    for path in paths:
        found = [path]
        if path.is_dir():
            visible = (file for file in sorted(path.rglob("[!.]*")) if "/." not in f"/{file.relative_to(path)}")
            found = [file for file in visible if file.is_file() and file.suffix.lower() not in _IGNORED]
            chosen = ([file for file in found if file.suffix == ending] for ending in endings)
            found = next(filter(None, chosen), found)
        if not found:
            raise MorphoLensError(f"The folder {path} holds no files.")
        files += found
    return list(dict.fromkeys(files))


def set_name(path: Path) -> str:
    return path.name.partition(".")[0]


def gold_by_name(paths: Sequence[Path]) -> dict[str, Path]:
    files = files_in(paths, GOLD_ENDINGS)
    if repeated := [name for name, count in Counter(map(set_name, files)).items() if count > 1]:
        raise MorphoLensError(f"Several gold files are called {repeated[0]}. Name the ones to use.")
    return {set_name(file): file for file in files}


def by_set(files: Sequence[Path], sets: Sequence[str]) -> dict[str, Path]:
    """`tur_small.test` belongs to the set `tur`: the longest set name that stands in the file's name."""
    if len(sets) == len(files) == 1:
        return {sets[0]: files[0]}
    assigned: dict[str, Path] = {}
    for file in files:
        fitting = [name for name in sets if re.search(rf"(^|[\W_]){re.escape(name)}($|[\W_])", file.stem)]
        if fitting and assigned.setdefault(name := max(fitting, key=len), file) != file:
            raise MorphoLensError(f"Both {assigned[name]} and {file} go with the gold set {name}. Name only one.")
    return assigned


def system_files(paths: Sequence[Path], sets: Sequence[str]) -> dict[str, list[Path]]:
    """A folder is a system. Against one gold file, so is each file; against several, the files of one folder are."""
    groups: dict[Path, list[Path]] = defaultdict(list)
    for path in paths:
        files = files_in([path])
        named = [file for file in files if sets[0] in re.split(r"[\W_]", file.stem)]
        if len(sets) > 1:
            groups[path if path.is_dir() else path.parent] += files
        elif path.is_dir() and len(named) == 1:
            groups[path] = named
        else:
            groups.update({file: [file] for file in named or files})
    return dict(zip(_distinct_names([path.resolve() for path in groups]), groups.values(), strict=True))


def match(gold: Sequence[Item], predicted: Sequence[Item], task: str) -> Matched:
    """By what is asked, never by position. Where gold repeats a question, the order of the lines does not matter."""
    offered, asked = defaultdict(list), defaultdict(list)
    for item in predicted:
        offered[key(item, task)].append(answer(item, task))
    for index, item in enumerate(gold):
        asked[key(item, task)].append(index)
    answers: list[str | None] = [None] * len(gold)
    used = 0
    for question, indices in asked.items():
        # No more guesses than items: an n-best list counts by its first line.
        guesses = sorted(offered[question][: len(indices)])
        used += len(guesses)
        unused = guesses.copy()
        for index in indices:
            wanted = canonical(answer(gold[index], task), task)
            if (right := next((guess for guess in unused if canonical(guess, task) == wanted), None)) is not None:
                answers[index] = right
                unused.remove(right)
        for index in indices:
            if answers[index] is None and guesses:
                answers[index] = unused.pop(0) if unused else guesses[0]
    return Matched(answers, answers.count(None), len(predicted) - used)


def _distinct_names(paths: list[Path]) -> list[str]:
    """The nearest part of the paths that tells them apart: cluzh and ubc, for cluzh/part1 and ubc/part1."""
    parts = [[path.name if path.is_dir() else path.stem, *reversed(path.parent.parts)] for path in paths]
    for names in zip(*parts, strict=False):
        if len(set(names)) == len(paths):
            return list(names)
    return list(map(str, paths))

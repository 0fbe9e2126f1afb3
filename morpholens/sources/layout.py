"""Working out which column of a table holds what, from its header or else from its content."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from morpholens.errors import MorphoLensError
from morpholens.sources.bundled import glossary

ROLES = ("lemma", "form", "bundle", "frequency", "source_form", "source_bundle", "analysis")
HEADINGS = {
    "lemma": "lemma lemmas lemmata lexeme headword citation citationform dictionaryform baseform",
    "form": "prediction predicted predictedform form forms wordform inflectedform inflected inflection surfaceform "
    "surface targetform target clause gold word",
    "bundle": "bundle featurebundle targetbundle features feature feats tags tag msd unimorph unimorphtags cell",
    "frequency": "frequency freq count",
    "source_form": "sourceform",
    "source_bundle": "sourcebundle",
}
ROWS_ABOVE_HEADER = 30
ADVICE = "Name the columns in order with --columns, as in --columns lemma,-,form,bundle (- skips one)."

_NUMBER = re.compile(r"\d+([.,]\d+)*")
_TAG_BOUNDARY = re.compile(r"[;,/+()\s]+")


class Layout(NamedTuple):
    columns: dict[str, int]
    header: int | None = None  # the index of the header row
    width: int = 0  # the number of columns that a row usually has


def looks_like_bundle(text: str) -> bool:
    tags = [tag for tag in _TAG_BOUNDARY.split(text.upper()) if tag]
    known = sum(tag in glossary() for tag in tags)
    return known > 0 and (2 * known >= len(tags) or ";" in text) and not _NUMBER.fullmatch(text)


def named_layout(names: str, rows: list[list[str]]) -> Layout:
    roles = [name.strip().lower() for name in names.split(",")]
    columns = {role: index for index, role in enumerate(roles) if role != "-"}
    if not set(columns) <= set(ROLES) or len(columns) != len(roles) - roles.count("-"):
        raise MorphoLensError(f"--columns takes each of {', '.join(ROLES)} at most once, and - for any other column.")
    headed = _from_header(rows)
    return Layout(columns, headed.header if headed else _unknown_header(rows, columns), len(roles))


def detect_layout(rows: list[list[str]]) -> Layout | None:
    """None if no column holds feature bundles. Raises where two readings are possible."""
    try:
        return _from_header(rows) or _from_content(rows)
    except MorphoLensError:
        # The column under an unknown heading does not hold forms, so the known headings say all there is.
        if headed := _from_header(rows, may_lack_form=True):
            return headed
        raise


def _from_header(rows: list[list[str]], may_lack_form: bool = False) -> Layout | None:
    for index, row in enumerate(rows[:ROWS_ABOVE_HEADER]):
        names = [re.sub(r"\(.*\)|[\W_]", "", cell.lower()) for cell in row]
        columns = {}
        for role, headings in HEADINGS.items():
            if heading := next((heading for heading in headings.split() if heading in names), None):
                columns[role] = names.index(heading)
                if names.count(heading) > 1:
                    columns.clear()
                    break
        if "bundle" in columns and ("lemma" in columns or "source_form" in columns):
            complete = "form" in columns or sum(map(bool, row)) == len(columns)
            if complete or may_lack_form:
                return Layout(columns, index, len(row))
    return None


def _from_content(rows: list[list[str]]) -> Layout | None:
    filled = [row for row in rows if sum(map(bool, row)) > 1]
    if not filled:
        return None
    width = Counter(map(len, filled)).most_common(1)[0][0]
    cells = [[row[index] for row in filled if index < len(row) and row[index]] for index in range(width)]
    used = [index for index in range(width) if 2 * len(cells[index]) > len(filled)]
    numbers = [index for index in used if _share(cells[index], _NUMBER.fullmatch) > 0.6]
    shares = {index: _share(cells[index], looks_like_bundle) for index in used if index not in numbers}
    order = list(shares)
    if len(order) == 2 and _share(cells[order[1]], _looks_like_analysis) > 0.5:
        return Layout({"form": order[0], "analysis": order[1]}, None, width)
    if len(order) < 2 or max(shares.values()) < 0.5:
        return None
    if len(order) >= 4 and min(shares[order[0]], shares[order[2]]) >= 0.5:
        columns = dict(zip(("source_bundle", "source_form", "bundle", "form"), order, strict=False))
    else:
        bundle = max(order, key=lambda index: (shares[index], _share(cells[index], lambda cell: ";" in cell)))
        words = [index for index in order if index != bundle]
        if len(words) > 2 and order.index(bundle) > 2:
            raise MorphoLensError(f"{len(words)} columns could hold the lemma and the form. {ADVICE}")
        columns = dict(zip(("lemma", "form"), words, strict=False)) | {"bundle": bundle}
        if "form" in columns and _seems_reversed(cells[words[0]], cells[words[1]]):
            raise MorphoLensError(
                f"column {words[0] + 1} varies more than column {words[1] + 1}, as forms do. {ADVICE}"
            )
    if counts := [index for index in numbers if index > max(columns.values())]:
        columns["frequency"] = counts[0]
    return Layout(columns, _unknown_header(rows, columns), width)


def _unknown_header(rows: list[list[str]], columns: dict[str, int]) -> int | None:
    """A first row in words that we do not know is a header if it has no bundle where all the next rows have one."""
    if "bundle" not in columns:
        return None
    column = columns["bundle"]
    bundles = [(index, row[column]) for index, row in enumerate(rows) if len(row) > column and row[column]][:6]
    if len(bundles) > 1 and all(looks_like_bundle(text) for _, text in bundles[1:]):
        index, first = bundles[0]
        if ";" not in first and not looks_like_bundle(first):
            return index
    return None


def _seems_reversed(lemmas: list[str], forms: list[str]) -> bool:
    ratio = len(set(lemmas)) / len(set(forms))
    longer = sum(map(len, lemmas)) / len(lemmas) > sum(map(len, forms)) / len(forms)
    return len(lemmas) >= 4 and (ratio >= 2 or (ratio > 1.1 and longer))


def _looks_like_analysis(text: str) -> bool:
    lemma, _, bundle = text.rpartition(" ")
    return bool(lemma) and ";" not in lemma and ";" in bundle and looks_like_bundle(bundle)


def _share(cells: list[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(cell)) for cell in cells) / len(cells)

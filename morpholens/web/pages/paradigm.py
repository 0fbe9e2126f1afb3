"""/paradigm: a lemma's forms as grids."""

from collections import Counter, defaultdict
from collections.abc import Collection
from threading import Lock
from typing import Any

from morpholens.errors import MorphoLensError
from morpholens.lexicon.glosses import PART_OF_SPEECH, glosses
from morpholens.lexicon.grid import Block, Grid, Heading, lay_out, order_of
from morpholens.lexicon.inflection import inflect, paradigm_cells
from morpholens.lexicon.lexicon import Lexicon
from morpholens.store.connection import Row
from morpholens.text.bundles import cell, has_features, part_of_speech
from morpholens.web.names import loaded_datasets, open_lexicon
from morpholens.web.visit import NotFound, Visit

MOST_CELLS = 1500  # past this, gaps are left out first
MOST_GENERATED = 750
OF_LEMMA = "from {} where dataset = $dataset and lemma = $lemma order by all".format
_generating = Lock()  # one model in memory at work at a time


def page(visit: Visit) -> dict[str, Any]:
    if not visit.arg("dataset") or not visit.arg("lemma"):
        raise MorphoLensError("A paradigm needs a dataset and a lemma, as in `/paradigm?dataset=ron&lemma=casă`.")
    lexicon = open_lexicon(visit, visit.arg("dataset"))
    stored = lexicon.paradigm(visit.arg("lemma"))
    if not stored and not visit.arg("generate"):
        raise NotFound(f"“{visit.arg('lemma')}” is not a lemma of {lexicon.name}.")
    lemma = stored[0]["lemma"] if stored else visit.arg("lemma")
    return paradigm(visit, lexicon, lemma) | {"dataset": loaded_datasets(visit)[lexicon.name]}


def paradigm(visit: Visit, lexicon: Lexicon, lemma: str) -> dict[str, Any]:
    """The context for grid.html."""
    of_lemma = {"dataset": lexicon.name, "lemma": lemma}
    records = visit.table(
        "paradigm",
        """
        select lemma, form, bundle, pos, cell, file, line
        from records where dataset = $dataset and lemma = $lemma order by file, line""",
        **of_lemma,
    )
    forms = _marked_forms(
        records.rows, visit.rows(OF_LEMMA("flags"), **of_lemma), visit.rows(OF_LEMMA("syncretism"), **of_lemma)
    )
    classes = [] if forms else _word_classes(visit, lexicon.name)
    pos = visit.choice("pos", classes)
    bundles = {cell(bundle): bundle for bundle in paradigm_cells(lexicon, lemma, pos)}
    bundles |= {name: found[0]["bundle"] for name, found in forms.items()}
    wanted = [feature for feature in visit.args("features") if feature]
    shown = [name for name in bundles if has_features(name, ";".join(wanted))]
    if (matching := len(shown)) > MOST_CELLS:
        shown = sorted([name for name in shown if name in forms] or shown, key=order_of)[:MOST_CELLS]
    gaps = [name for name in shown if name not in forms]
    by_pos = defaultdict(list)
    for name in shown:
        by_pos[part_of_speech(name) or ""].append(name)
    grids = {
        pos: lay_out(cells, visit.arg("across"))
        for pos, cells in sorted(by_pos.items(), key=lambda item: -len(item[1]))
    }
    records.printed = lambda: (_printed(grid, block, forms) for grid in grids.values() for block in grid.blocks)
    return {
        "lemma": lemma,
        "records": records,
        "forms": forms,
        "bundles": bundles,
        "grids": grids,
        "filters": _filters(forms if forms and len(bundles) > MOST_CELLS else bundles),
        "wanted": wanted,
        "classes": classes,
        "pos": pos,
        "shown": len(shown),
        "matching": matching,
        "gaps": len(gaps),
        "flagged": [row for name in shown for row in forms.get(name, ()) if row["flags"]],
        **(_generate(lexicon, lemma, [bundles[name] for name in gaps]) if visit.arg("generate") else {"generated": {}}),
    }


def _marked_forms(records: list[Row], flags: list[Row], syncretism: list[Row]) -> dict[str, list[Row]]:
    """By cell, each distinct form with its flags and the number of its syncretic group."""
    reasons = defaultdict(list)
    for flag in flags:
        reasons[flag["form"], cell(flag["bundle"])].append(flag["evidence"])
    syncretic = {(row["pos"], row["form"]) for row in syncretism}
    groups: dict[tuple, int] = {}
    forms: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in sorted(records, key=lambda row: order_of(row["cell"])) if syncretic else records:
        group = groups.setdefault(key, len(groups) + 1) if (key := (row["pos"], row["form"])) in syncretic else None
        forms[row["cell"]].setdefault(row["form"], row | {"group": group, "flags": reasons[row["form"], row["cell"]]})
    return {name: list(found.values()) for name, found in forms.items()}


def _printed(grid: Grid, block: Block, forms: dict[str, list[Row]]) -> tuple[str, list[list[str]]]:
    """A block's stored forms as text, for LaTeX."""

    def words(heading: Heading) -> str:
        return ", ".join(each.meaning for each in heading)

    def place(name: str | None) -> str:
        return "" if name is None else " / ".join(row["form"] for row in forms.get(name, ())) or "---"

    body = [[words(row), *(place(block.cells.get((row, column))) for column in block.columns)] for row in block.rows]
    return words(grid.shared + block.heading), [["", *map(words, block.columns)], *body]


def _filters(cells: Collection[str]) -> dict[str, list]:
    """By dimension, the features that would narrow the paradigm."""
    counts = Counter(each for name in cells for each in glosses(name))
    filters = defaultdict(list)
    for each in sorted(counts, key=lambda each: order_of(each.feature)):
        if counts[each] < len(cells):
            filters[each.dimension].append(each)
    return {dimension: found for dimension, found in filters.items() if dimension != PART_OF_SPEECH or len(found) > 1}


def _word_classes(visit: Visit, dataset: str) -> list[str]:
    query = """
        select split_part(pos, '.', 1) as pos from bundle_counts where dataset = $dataset and pos is not null
        group by all order by sum(records) desc, 1"""
    return [row["pos"] for row in visit.rows(query, dataset=dataset)]


def _generate(lexicon: Lexicon, lemma: str, bundles: list[str]) -> dict[str, Any]:
    if len(bundles) > MOST_GENERATED:
        problem = f"There are {len(bundles):,} gaps. Filter them down to {MOST_GENERATED}, or use `morpholens inflect`."
        return {"generated": {}, "cannot_generate": problem}
    try:
        with _generating:
            answers = inflect(lexicon, [(lemma, bundle) for bundle in bundles], train=False) if bundles else []
    except MorphoLensError as error:  # no model has been trained, or torch is not installed
        return {"generated": {}, "cannot_generate": str(error)}
    return {"generated": {cell(row["bundle"]): row for row in answers}}

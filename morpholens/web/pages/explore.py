"""/explore: a word's records, each beside what MorphoLens makes of it."""

from collections import defaultdict
from typing import Any

from morpholens.store.connection import Row
from morpholens.text.language import language
from morpholens.web.names import loaded_datasets, open_lexicon
from morpholens.web.pages.home import examples
from morpholens.web.pages.paradigm import paradigm
from morpholens.web.visit import Visit

PAGE_SIZE = 25
SOURCES = """
    select dataset, file, line, lemma, form, bundle, text, url
    from records left join dataset_files using (dataset, file)
    where dataset = $dataset and lemma in $lemmas and form in $forms order by file, line"""
# One word at a time: DuckDB carries an equality through this view's joins, but not a list.
DIFFICULTY = "from difficulty where dataset = $dataset and lemma = $lemma and form = $form order by all"
OF_RECORDS = "from {} where dataset = $dataset and lemma in $lemmas and form in $forms order by all".format


def page(visit: Visit) -> dict[str, Any]:
    datasets, word = loaded_datasets(visit), visit.arg("q")
    context: dict[str, Any] = {"datasets": datasets, "word": word}
    if not datasets and not visit.arg("dataset"):
        return context
    if word and not visit.arg("dataset"):
        context["holders"] = _holders(visit, word, datasets)
    lexicon = open_lexicon(visit, visit.arg("dataset") or next(iter(context.get("holders") or datasets)))
    context["dataset"] = datasets[lexicon.name]
    if not word:
        return context | {"examples": examples(visit, [lexicon.name])}
    context["result"] = result = lexicon.search(word)
    if result["matched"] == "lemma":
        lemmas = list(dict.fromkeys(row["lemma"] for row in result["analyses"]))
        lemma = word if word in lemmas else lemmas[0]
        context |= paradigm(visit, lexicon, lemma) | {"other_lemmas": [other for other in lemmas if other != lemma]}
    elif result["analyses"]:
        context["paging"] = paging = visit.paging(result["analyses"], PAGE_SIZE)
        context["as_lemma"] = lexicon.paradigm(word)
        context |= _interpret(visit, context["dataset"], paging.rows)
    return context


def _holders(visit: Visit, word: str, datasets: dict[str, Row]) -> list[str]:
    """The datasets in which the word might be found, for a search that names none."""
    languages = {language(row["settings"]) for row in datasets.values()}
    found = visit.rows(
        """
        select dataset, bool_or(form_key in $exact or lemma_key in $exact) as exact from records
        where form_loose_key in $loose or lemma_loose_key in $loose group by dataset""",
        exact=sorted({each.exact_key(word) for each in languages}),
        loose=sorted({each.loose_key(word) for each in languages}),
    )
    exact = {row["dataset"]: row["exact"] for row in found}
    return sorted((name for name in datasets if name in exact), key=lambda name: not exact[name])


def _interpret(visit: Visit, dataset: Row, analyses: list[Row]) -> dict[str, Any]:
    forms, lemmas = (sorted({row[column] for row in analyses}) for column in ("form", "lemma"))
    wanted = {"dataset": dataset["dataset"], "lemmas": lemmas, "forms": forms}
    sources = visit.table("records", SOURCES, **wanted)
    ambiguity = visit.rows(
        "from ambiguity where dataset = $dataset and form in $forms", dataset=wanted["dataset"], forms=forms
    )
    segmented = visit.rows("from reference_segmentations where language = $language", language=dataset["language"])
    difficulty = [
        row
        for lemma, form in {(analysis["lemma"], analysis["form"]) for analysis in analyses}
        for row in visit.rows(DIFFICULTY, dataset=wanted["dataset"], lemma=lemma, form=form)
    ]
    evidence = {
        "sources": (sources.rows, ("file", "line")),
        "flags": (visit.rows(OF_RECORDS("flags"), **wanted), ("file", "line")),
        "difficulty": (difficulty, ("file", "line")),
        "syncretism": (visit.rows(OF_RECORDS("syncretism"), **wanted), ("lemma", "pos", "form")),
        "ambiguity": (ambiguity, ("form",)),
        "segmentations": (segmented, ("lemma", "form", "cell")),
    }
    for name, (rows, key) in evidence.items():
        grouped = defaultdict(list)
        for row in rows:
            grouped[tuple(row[column] for column in key)].append(row)
        for analysis in analyses:
            analysis[name] = grouped[tuple(analysis[column] for column in key)]
    return {"sources": sources}

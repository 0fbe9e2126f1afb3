"""What datasets are called on the pages, and what their records may be taken for."""

from morpholens.errors import MorphoLensError
from morpholens.lexicon.glosses import in_words
from morpholens.lexicon.lexicon import Lexicon
from morpholens.store.connection import Row
from morpholens.web.visit import NotFound, Visit

RECORD_LABELS = {
    "unimorph": "UniMorph record",
    "variant": "UniMorph record",
    "shared task": "Shared-task record",
    "clauses": "Shared-task record",
    "treebank": "Treebank record",
    "user": "Your record",
    "reference": "Reference pattern",
    "generated": "Generated form",
}


def loaded_datasets(visit: Visit) -> dict[str, Row]:
    """By name, the user's own first and what we made ourselves last."""
    found = visit.rows("""
        select *, kind in ('reference', 'generated') as made from datasets where status = 'loaded'
        order by made, kind <> 'user', coalesce(language_name, dataset), kind <> 'unimorph', dataset""")
    for row in found:
        row["title"] = _title(row)
        row["label"] = RECORD_LABELS.get(row["kind"], "Record")
    return {row["dataset"]: row for row in found}


def open_lexicon(visit: Visit, name: str) -> Lexicon:
    try:
        return visit.snapshot.lexicon(name)
    except MorphoLensError as error:
        raise NotFound(str(error)) from error


def experiment_titles(visit: Visit, experiment: str) -> dict[str, str]:
    """For each dataset of an experiment, which may be a selection such as ron:V, or a file."""
    found = visit.rows(
        """
        select used.dataset, source_dataset, language_name, kind, raw, demonstration
        from experiment_datasets as used left join datasets on datasets.dataset = source_dataset
        where experiment = $experiment order by demonstration, raw, coalesce(language_name, used.dataset), 1""",
        experiment=experiment,
    )
    titles = {}
    for row in found:
        title = row["dataset"]
        if row["language_name"]:
            selection = row["dataset"].removeprefix(row["source_dataset"]).lstrip(":")
            title = _title(row | {"dataset": row["source_dataset"]}) + f" {in_words(selection)}s" * bool(selection)
        titles[row["dataset"]] = title + ", raw" * row["raw"] + ", demonstration" * row["demonstration"]
    return titles


def _title(dataset: Row) -> str:
    """Only a language's own UniMorph data goes by the language's name alone."""
    if not dataset["language_name"]:
        return dataset["dataset"]
    return dataset["language_name"] + f" ({dataset['dataset']})" * (dataset["kind"] != "unimorph")

"""/errors: an experiment's predictions, item by item, with the systems side by side."""

from itertools import groupby
from typing import Any

from morpholens.web.names import experiment_titles
from morpholens.web.pages.experiments import experiment_names, systems_of
from morpholens.web.visit import NotFound, Visit

PAGE_SIZE = 50
OUTCOMES = ("correct", "stored variant", "flagged gold", "unseen feature", "no answer", "wrong")
# What an item's predictions must satisfy.
VIEWS = {
    "any missed": "bool_or(outcome <> 'correct') over item",
    "systems disagree": "min(coalesce(prediction, '')) over item <> max(coalesce(prediction, '')) over item",
    "all missed": "bool_and(outcome <> 'correct') over item",
    **{outcome: f"bool_or(outcome = '{outcome}') over item" for outcome in OUTCOMES[1:]},
    "every item": "true",
}
# Predictions that came without training data stand beside those of any size.
RUN = """experiment = $experiment and task = $task and dataset = $dataset and split = $split and seed = $seed
    and (train_size is null or train_size = $size)"""


def page(visit: Visit) -> dict[str, Any]:
    experiment = visit.one_of("experiment", experiment_names(visit))
    runs = visit.rows(
        """
        select task, dataset, split, runs.train_size as size, seed, headline_sizes.train_size as headline
        from runs join headline_sizes using (experiment, dataset, task, split, system)
        where experiment = $experiment and error is null order by task <> 'inflection', 1, 2, 3, 4, 5""",
        experiment=experiment,
    )
    if not runs:
        raise NotFound("There are no predictions to browse. `morpholens-run` makes some.")
    chosen, options = {}, {}
    for name in ("task", "dataset", "split", "size", "seed"):  # each choice narrows the next
        options[name] = list(dict.fromkeys(run[name] for run in runs if run[name] is not None))
        usual = next((run["headline"] for run in runs if run["headline"]), None) if name == "size" else None
        chosen[name] = visit.choice(name, options[name], usual)
        runs = [run for run in runs if run[name] in (chosen[name], None)]
    run, show = chosen | {"experiment": experiment}, visit.choice("show", VIEWS)
    counted = ", ".join(
        f"count(*) filter (outcome = '{outcome}') as {outcome.replace(' ', '_')}" for outcome in OUTCOMES
    )
    counts = visit.table(
        "outcomes", f"select system, {counted}\nfrom outcomes where {RUN}\ngroup by 1 order by 1", **run
    )
    predictions = visit.table(
        "predictions",
        f"""
        select item, system, lemma, bundle, source_form, gold, prediction, outcome, lemma_seen, bundle_seen
        from outcomes where {RUN}
        window item as (partition by item) qualify {VIEWS[show]} order by item, system""",
        **run,
    )
    items = [{row["system"]: row for row in rows} for _, rows in groupby(predictions.rows, lambda row: row["item"])]
    source = visit.rows(
        """
        select datasets.dataset, language
        from experiment_datasets as used join datasets on datasets.dataset = source_dataset
        where experiment = $experiment and used.dataset = $dataset and status = 'loaded'""",
        experiment=experiment,
        dataset=chosen["dataset"],
    )
    present = {row["system"] for row in counts.rows}
    return run | {
        "options": options,
        "titles": experiment_titles(visit, experiment),
        "systems": [system for system in systems_of(visit, experiment) if system in present],
        "source": source[0] if source else None,
        "views": list(VIEWS),
        "show": show,
        "counts": counts,
        "predictions": predictions,
        "paging": visit.paging(items, PAGE_SIZE),
    }

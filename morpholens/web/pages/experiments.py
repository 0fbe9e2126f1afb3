"""/experiments: findings, learning curves, paired differences and where they come from."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from morpholens.experiment.findings import sentences
from morpholens.systems.registry import SYSTEMS
from morpholens.web import plots
from morpholens.web.names import experiment_titles
from morpholens.web.visit import Chart, Table, Visit

SCORINGS = {"strict": "", "variant-aware": "variant_"}  # and the prefix of their columns
CHOSEN = "experiment = $experiment and task = $task"
# $size is null for each dataset's headline size.
AT_SIZE = """join (select * rename (train_size as headline) from headline_sizes)
        using (experiment, dataset, task, split, system)
    where experiment = $experiment and task = $task and train_size is not distinct from coalesce($size, headline)"""


def page(visit: Visit) -> dict[str, Any]:
    names = experiment_names(visit)
    experiment = visit.one_of("experiment", names)
    if experiment is None:
        return {"experiments": {}}
    runs = visit.rows("select distinct task from runs where experiment = $experiment order by 1", experiment=experiment)
    tasks = sorted((row["task"] for row in runs), key=lambda task: task != "inflection")
    chosen = {"experiment": experiment, "task": visit.choice("task", tasks)}
    scoring, systems = visit.choice("scoring", SCORINGS), systems_of(visit, experiment)
    prefix, titles = SCORINGS[scoring], experiment_titles(visit, experiment)
    scores = f"{prefix}accuracy as accuracy, {prefix}ci_low as ci_low, {prefix}ci_high as ci_high"
    curves = visit.table(
        "curves",
        f"select dataset, split, train_size, system, {scores} from results where {CHOSEN} order by all",
        **chosen,
    )
    splits = sorted({row["split"] for row in curves.rows}, key=lambda split: (split != "lemma-disjoint", split))
    curved = _datasets_with_curves(curves)
    sizes = sorted({row["train_size"] for row in curves.rows if row["dataset"] in curved} - {None})
    state = {
        "scoring": scoring,
        "split": visit.choice("split", splits),
        "size": visit.choice("size", [None, *sizes]),
        "baseline": visit.choice("baseline", systems),
    }
    context: dict[str, Any] = (
        chosen | state | {"experiments": names, "tasks": tasks, "splits": splits, "sizes": sizes, "scorings": SCORINGS}
    )
    context |= {"systems": systems, "titles": titles}
    context |= _tables(visit, chosen, state, scores)
    context["sentences"] = sentences(context["findings"].rows, titles)
    context["curves"] = _curves(
        visit, curves, {name: titles[name] for name in titles if name in curved}, state, systems
    )
    return context | _charts(visit, context)


def experiment_names(visit: Visit) -> dict[str, str | None]:
    """With their descriptions; the paper's full grid first, then its rule systems, and corpora's runs last."""
    query = """
        from experiments
        order by experiment <> 'morpholens', experiment <> 'rules', experiment like 'complexity-%', experiment"""
    return {row["experiment"]: row["description"] for row in visit.rows(query)}


def systems_of(visit: Visit, experiment: str) -> list[str]:
    """Ours in their usual order, so that the first is the baseline, and then any others."""
    query = "select distinct system from runs where experiment = $experiment and error is null order by 1"
    found = [row["system"] for row in visit.rows(query, experiment=experiment)]
    return [name for name in SYSTEMS if name in found] + [name for name in found if name not in SYSTEMS]


def _tables(visit: Visit, chosen: dict[str, Any], state: dict[str, Any], scores: str) -> dict[str, Table]:
    accuracy = f"{SCORINGS[state['scoring']]}accuracy"
    queries = {
        "findings": f"""
            select split, dataset, train_size, system, baseline, verdict, difference, ci_low, ci_high,
                significant_by_item
            from findings where {CHOSEN} and scoring = $scoring and baseline = $baseline order by all""",
        "scores": f"""
            select dataset, split, train_size, system, {scores}, edit_distance, lemma_overlap, items
            from results {AT_SIZE} order by all""",
        "pooled": f"""
            select split, system, count(*) as datasets, sum(items)::bigint as items,
                sum({accuracy} * items) / sum(items) as pooled_accuracy, avg({accuracy}) as macro_accuracy
            from results {AT_SIZE} and not raw and not demonstration
            group by all having datasets > 1 order by split, pooled_accuracy desc, system""",
        "differences": f"""
            select dataset, train_size, system, difference, ci_low, ci_high, p_value, item_ci_low, item_ci_high
            from differences {AT_SIZE}
                and split = $split and scoring = $scoring and baseline = $baseline order by all""",
        "breakdown": f"""
            select dataset, lemma_seen, bundle_seen, system, items, {accuracy} as accuracy
            from breakdowns {AT_SIZE} and split = $split
            order by dataset, lemma_seen desc, bundle_seen desc, system""",
        "calibration": f"select system, items, calibration_error from calibration where {CHOSEN} order by system",
        "failures": f"""
            select dataset, split, train_size, system, seed, error
            from runs where {CHOSEN} and error is not null order by all""",
    }
    return {
        name: visit.table(name, query, **{key: value for key, value in (chosen | state).items() if f"${key}" in query})
        for name, query in queries.items()
    }


def _datasets_with_curves(curves: Table) -> set[str]:
    sizes = {(row["dataset"], row["train_size"]) for row in curves.rows if row["train_size"] is not None}
    return {dataset for dataset, count in Counter(dataset for dataset, _ in sizes).items() if count > 1}


def _curves(
    visit: Visit, curves: Table, titles: dict[str, str], state: dict[str, Any], systems: list[str]
) -> dict[str, Chart]:
    charts = {}
    for index, (dataset, title) in enumerate(titles.items()):
        rows = [row for row in curves.rows if row["dataset"] == dataset and row["split"] == state["split"]]
        description = f"Accuracy by training size on {title}, {state['split']} split"
        draw = partial(plots.learning_curves, systems=systems)
        if rows:
            size = (3.4, 2.6 + 0.09 * len(systems))
            charts[title] = visit.chart(f"curve-{index + 1}", replace(curves, rows=rows), draw, description, size)
    return charts


def _charts(visit: Visit, context: dict[str, Any]) -> dict[str, Chart]:
    def chart(name: str, table: Table, plot: Callable[..., None], description: str) -> Chart:
        lines = len({(row["dataset"], row["system"]) for row in table.rows})
        height = 1.2 + 0.13 * lines + 0.12 * len({row["dataset"] for row in table.rows})
        draw = partial(plot, systems=context["systems"], titles=context["titles"])
        return visit.chart(name, table, draw, description, (6.4, height))

    against = f"Difference in accuracy from {context['baseline']}, with 95% intervals"
    return {
        "scores_chart": chart(
            "scores", context["scores"], plots.accuracies, "Accuracy under each split, with 95% intervals"
        ),
        "differences_chart": chart("differences", context["differences"], plots.differences, against),
    }

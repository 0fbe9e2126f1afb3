"""/: what this is, the loaded languages with examples, and the headline findings."""

from typing import Any

from morpholens.experiment.findings import sentences
from morpholens.web.names import experiment_titles, loaded_datasets
from morpholens.web.pages.experiments import experiment_names, systems_of
from morpholens.web.visit import Visit

CARDS = 12
FINDINGS = 6
# One of the fullest paradigms, and three of its forms picked by hash, so that they are the same on every visit.
EXAMPLES = """
    with fullest as (
        select dataset, first(lemma order by cells desc, abs(length(lemma) - 5), hash(lemma)) as lemma
        from (select dataset, lemma, count(*) as cells from records where dataset in $datasets group by all)
        group by dataset
    )
    select dataset, lemma, list(form order by form = lemma, contains(form, ' '), hash(form))[:3] as forms
    from (select distinct dataset, lemma, form from records semi join fullest using (dataset, lemma))
    group by dataset, lemma"""


def page(visit: Visit) -> dict[str, Any]:
    datasets = loaded_datasets(visit)
    context: dict[str, Any] = {
        "datasets": datasets,
        "examples": examples(visit, list(datasets)[:CARDS]),
        "missing": visit.rows("select dataset from datasets where status = 'missing' order by dataset"),
    }
    claiming = {row["experiment"] for row in visit.rows("select distinct experiment from findings")}
    if experiment := next((name for name in experiment_names(visit) if name in claiming), None):
        findings = visit.table(
            "findings",
            """
            from findings where experiment = $experiment and baseline = $baseline and scoring = 'strict'
            qualify task = min(task) over () order by all""",
            experiment=experiment,
            baseline=systems_of(visit, experiment)[0],
        )
        found = sentences(findings.rows, experiment_titles(visit, experiment))
        found.sort(key=lambda finding: finding.verdict not in ("higher", "lower"))
        context |= {"experiment": experiment, "findings": findings, "sentences": found[:FINDINGS]}
    return context


def examples(visit: Visit, datasets: list[str]) -> dict[str, Any]:
    return {row["dataset"]: row for row in visit.rows(EXAMPLES, datasets=datasets)} if datasets else {}

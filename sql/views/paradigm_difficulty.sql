-- A dataset's paradigms next to inflection accuracy on unseen lemmas. One row per lemma-disjoint result.
-- Runs on one part of speech are left out, as the paradigm figures cover the whole dataset. So are demonstrations.
select
    results.dataset,
    paradigm_complexity.language_name,
    paradigm_complexity.paradigm_size,
    paradigm_complexity.syncretism_rate,
    paradigm_complexity.conditional_entropy,
    results.experiment,
    results.system,
    results.train_size,
    results.accuracy,
    results.ci_low,
    results.ci_high
from results
inner join experiment_datasets
    on results.experiment = experiment_datasets.experiment and results.dataset = experiment_datasets.source_dataset
    and results.dataset = experiment_datasets.dataset
inner join paradigm_complexity on results.dataset = paradigm_complexity.dataset
where results.task = 'inflection' and results.split = 'lemma-disjoint' and not results.demonstration

-- How a system scored in one configuration. One row per configuration, over the test items of all its seeds.
-- Accuracies run from 0 to 100. The intervals resample lemmas.
with scored as (
    select
        experiment, dataset, task, split, train_size, system,
        count(distinct seed) as seeds,
        count(*) as items,
        count(*) filter (correct) as correct_items,
        100 * avg(correct::int) as accuracy,
        100 * avg(variant_correct::int) as variant_accuracy,
        avg(edit_distance) as edit_distance,
        round(100 * avg(feature_f1), 6) as feature_f1,
        100 * avg(lemma_seen::int) as lemma_overlap,
        100 * avg(bundle_seen::int) as bundle_overlap
    from predictions
    group by experiment, dataset, task, split, train_size, system
)

select
    scored.*,
    intervals.ci_low,
    intervals.ci_high,
    intervals.variant_ci_low,
    intervals.variant_ci_high,
    experiment_datasets.demonstration,
    experiment_datasets.raw
from scored
inner join experiment_datasets
    on scored.experiment = experiment_datasets.experiment and scored.dataset = experiment_datasets.dataset
left join intervals
    on scored.experiment = intervals.experiment and scored.dataset = intervals.dataset
    and scored.task = intervals.task and scored.split = intervals.split and scored.system = intervals.system
    and scored.train_size is not distinct from intervals.train_size

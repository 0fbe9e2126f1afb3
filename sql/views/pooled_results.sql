-- A system over all the datasets of an experiment, as shared tasks report it. One row per task, split and system.
-- All training sizes count together, so it suits benchmarks with one size a dataset.
select
    experiment, task, split, system,
    count(distinct dataset) as datasets,
    sum(items)::bigint as items,
    sum(correct_items)::bigint as correct_items,
    100 * sum(correct_items) / sum(items) as accuracy,
    round(sum(variant_accuracy * items) / sum(items), 6) as variant_accuracy,
    round(avg(accuracy), 6) as macro_accuracy
from results
group by experiment, task, split, system

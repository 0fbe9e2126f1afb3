-- Accuracy by whether training had the item's lemma and its bundle. One row per configuration and overlap class.
select
    experiment, dataset, task, split, train_size, system, lemma_seen, bundle_seen,
    count(*) as items,
    count(*) filter (correct) as correct_items,
    100 * avg(correct::int) as accuracy,
    100 * avg(variant_correct::int) as variant_accuracy
from predictions
where bundle_seen is not null
group by experiment, dataset, task, split, train_size, system, lemma_seen, bundle_seen

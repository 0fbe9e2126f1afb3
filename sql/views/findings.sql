-- What the intervals support, at the headline training size. One row per configuration, ordered pair and scoring.
-- Raw and demonstration runs yield none. Under ten test lemmas a bootstrap interval is not to be trusted.
-- Nothing corrects for the number of comparisons.
with tested as (
    select experiment, dataset, task, split, count(distinct coalesce(nullif(lemma, ''), source_form)) as lemmas
    from split_items
    where part = 'test'
    group by experiment, dataset, task, split
)

select
    experiment, dataset, task, split, differences.train_size, system, baseline, scoring,
    case
        when coalesce(tested.lemmas, 0) < 10 then 'too few lemmas'
        when ci_low > 0 then 'higher'
        when ci_high < 0 then 'lower'
        when ci_low = 0 and ci_high = 0 then 'equal'
        else 'undecided'
    end as verdict,
    difference, ci_low, ci_high, p_value,
    item_ci_low > 0 or item_ci_high < 0 as significant_by_item,
    tested.lemmas
from differences
inner join headline_sizes using (experiment, dataset, task, split, system)
inner join experiment_datasets using (experiment, dataset)
left join tested using (experiment, dataset, task, split)
where differences.train_size is not distinct from headline_sizes.train_size and not raw and not demonstration

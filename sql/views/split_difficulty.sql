-- Difficulty that exists only relative to a training set. One row per test item, training size and tag.
-- A feature is rare if fewer than five training items have it.
with items as (
    select
        experiment, dataset, task, split, train_size, seed, item, lemma, bundle,
        case when not lemma_seen then 'unseen lemma' end as lemma_tag,
        case when rarest_feature_count < 5 then 'rare feature' end as feature_tag
    from predictions
    semi join (
        select experiment, dataset, task, split, train_size, seed, min(system) as system
        from runs
        where error is null
        group by all
    ) as one_system using (experiment, dataset, task, split, train_size, seed, system)
),

tagged as (
    select * exclude (lemma_tag, feature_tag), unnest([lemma_tag, feature_tag]) as difficulty
    from items
)

select *, 'experiment' as origin
from tagged
where difficulty is not null

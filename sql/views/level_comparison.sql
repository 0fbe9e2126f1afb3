-- Verbs at word level beside clauses, on the four measures of Goldman and Tsarfaty (2022). One row per dataset and level.
-- A clause's bundle has layers and no part of speech. Its table size counts only the cells with no object, and in a
-- sampled dataset only those that were drawn.
with levelled as (
    select
        dataset, bundle, cell, tags,
        case when pos is null then 'clause' else 'word' end as level,
        pos is not null or cell not like '%(%;%(%' as intransitive,
        len(features) - list_contains(features, 'V')::int as feature_count
    from bundles
    where pos like 'V%' or (pos is null and contains(cell, '('))
),

tagged as (
    select dataset, level, unnest(tags) as tag
    from levelled
),

inventories as (
    select dataset, level, count(distinct tag) filter (tag <> 'V') as features_used
    from tagged
    group by dataset, level
),

measured as (
    select
        dataset,
        level,
        count(distinct lemma) as lemmas,
        count(*) as records,
        nullif(count(distinct levelled.cell) filter (intransitive), 0) as table_size,
        avg(feature_count) as features_per_form,
        avg(length(form)) as form_length
    from records
    inner join levelled using (dataset, bundle)
    group by dataset, level
)

select
    dataset, datasets.language, datasets.kind, level, measured.lemmas, measured.records,
    table_size, features_used, features_per_form, form_length
from measured
inner join inventories using (dataset, level)
inner join datasets using (dataset)

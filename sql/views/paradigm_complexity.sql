-- How large and how predictable a dataset's paradigms are. One row per loaded dataset.
-- A paradigm is one lemma and part of speech. Only stored cells count, so a sampled or corpus dataset looks smaller.
-- The entropy is null until `morpholens complexity --show datasets` has worked it out.
with by_paradigm as (
    select dataset, count(distinct cell) as cells, count(distinct (cell, form)) as cell_forms
    from records
    group by dataset, lemma, pos
),

sizes as (
    select
        dataset,
        count(*) as paradigms,
        avg(cells) as paradigm_size,
        max(cells) as largest_paradigm,
        sum(cell_forms)::bigint as cell_forms
    from by_paradigm
    group by dataset
),

shared as (
    select dataset, sum(cells)::bigint as syncretic_cell_forms
    from syncretism
    group by dataset
)

select
    dataset,
    datasets.language_name,
    datasets.kind,
    sizes.paradigms,
    sizes.paradigm_size,
    sizes.largest_paradigm,
    sizes.cell_forms,
    coalesce(shared.syncretic_cell_forms, 0) as syncretic_cell_forms,
    100 * coalesce(shared.syncretic_cell_forms, 0) / sizes.cell_forms as syncretism_rate,
    cell_entropies.conditional_entropy,
    cell_entropies.cell_pairs
from sizes
inner join datasets using (dataset)
left join shared using (dataset)
left join cell_entropies using (dataset)

-- How much of each part of speech's paradigm is stored. One row per dataset and part of speech.
-- The paradigm is taken to be every cell that any lemma has, so inflection classes with cells of their own lower it.
with paradigms as (
    select dataset, pos, count(distinct cell) as stored_cells
    from records
    group by dataset, pos, lemma
),

inventories as (
    select dataset, pos, count(*) as cells, sum(records)::bigint as records
    from bundle_counts
    group by dataset, pos
)

select
    inventories.dataset,
    inventories.pos,
    inventories.records,
    count(*) as lemmas,
    inventories.cells,
    sum(stored_cells)::bigint as filled_cells,
    100 * sum(stored_cells) / (count(*) * inventories.cells) as filled_percent,
    quantile_disc(stored_cells, 0.5) as median_cells,
    count(*) filter (where stored_cells = inventories.cells) as full_paradigms
from inventories
inner join paradigms on inventories.dataset = paradigms.dataset and inventories.pos is not distinct from paradigms.pos
group by inventories.dataset, inventories.pos, inventories.records, inventories.cells

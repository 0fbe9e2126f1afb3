-- How often two cells fall together. One row per dataset and pair of cells that share a form in at least one lemma.
-- `lemmas` counts those with both cells stored. A mistagged form makes two cells look alike, just as syncretism does.
with pairs as (
    select one.dataset, one.pos, one.cell, other.cell as other_cell, count(distinct one.lemma) as syncretic_lemmas
    from records as one
    inner join records as other
        on one.dataset = other.dataset and one.lemma = other.lemma and one.form = other.form
        and one.pos is not distinct from other.pos and one.cell < other.cell
    group by one.dataset, one.pos, one.cell, other.cell
),

holders as not materialized (
    select dataset, cell, list(hash(lemma)) as lemma_hashes
    from records
    group by dataset, cell
),

counted as (
    select pairs.*, len(list_intersect(one.lemma_hashes, other.lemma_hashes)) as lemmas
    from pairs
    inner join holders as one on pairs.dataset = one.dataset and pairs.cell = one.cell
    inner join holders as other on pairs.dataset = other.dataset and pairs.other_cell = other.cell
)

select *, 100 * syncretic_lemmas / lemmas as syncretic_percent
from counted

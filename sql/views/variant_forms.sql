-- Cells that hold more than one stored form. One row per dataset, lemma and cell.
-- Only spelling is compared: a dialect variant and a mistagged form look the same here.
with forms_by_cell as (
    select dataset, lemma, cell, form, min(bundle) as bundle
    from records
    group by dataset, lemma, cell, form
)

select
    dataset,
    lemma,
    cell,
    min(bundle) as bundle,
    count(*) as variants,
    list_sort(list(form)) as forms
from forms_by_cell
group by dataset, lemma, cell
having count(*) > 1

-- A form that fills several cells of one lemma and part of speech. One row per such form.
-- Participles and converbs are parts of speech of their own, so a match with a finite form is in `ambiguity`.
with forms_by_cell as (
    select dataset, lemma, pos, form, min(bundle) as bundle
    from records
    group by dataset, lemma, pos, form, cell
)

select
    dataset,
    lemma,
    pos,
    form,
    count(*) as cells,
    list_sort(list(bundle)) as bundles
from forms_by_cell
group by dataset, lemma, pos, form
having count(*) > 1

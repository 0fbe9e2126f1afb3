-- A form stored under several lemmas or parts of speech. One row per dataset and form.
with readings as (
    select distinct dataset, form, lemma, pos
    from records
)

select
    dataset,
    form,
    count(*) as readings,
    list_sort(list_distinct(list(lemma))) as lemma_list,
    list_sort(list_distinct(list(pos))) as pos_list
from readings
group by dataset, form
having count(*) > 1

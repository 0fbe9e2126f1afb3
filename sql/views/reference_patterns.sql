-- Our own textbook forms, and whether loaded UniMorph data stores each. One row per reference triple.
-- `stored` is null while no UniMorph dataset of the language is loaded.
with lexicon as (
    select datasets.language, records.lemma, records.form, records.bundle, records.cell, datasets.upstream as label
    from records
    inner join datasets on records.dataset = datasets.dataset
    where records.dataset = 'tur-reference'
),

patterns as (
    select language, lemma, form, bundle, cell, label from lexicon
    union
    select language, lemma, form, bundle, cell, label from reference_segmentations
),

public_data as (
    select dataset, language
    from datasets
    where kind in ('unimorph', 'shared task') and status = 'loaded'
),

found as (
    select patterns.language, patterns.lemma, patterns.form, patterns.cell, min(records.dataset) as stored_in
    from patterns
    inner join public_data on patterns.language = public_data.language
    inner join records
        on records.dataset = public_data.dataset and records.lemma = patterns.lemma
        and records.form = patterns.form and records.cell = patterns.cell
    group by all
)

select
    language,
    lemma,
    form,
    patterns.bundle,
    cell,
    reference_segmentations.morphemes,
    reference_segmentations.gloss,
    case when language in (select language from public_data) then found.stored_in is not null end as stored,
    found.stored_in,
    patterns.label
from patterns
left join reference_segmentations using (language, lemma, form, cell)
left join found using (language, lemma, form, cell)

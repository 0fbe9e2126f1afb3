-- What may make a record hard to learn or to read, and where that judgement comes from. One row per record and tag.
-- The tags that depend on a train/test split are in `split_difficulty`.
-- The joins are inner ones, because DuckDB does not carry a filter on the dataset across a semi join.
select records.dataset, file, line, records.lemma, records.form, bundle, 'syncretism' as difficulty, 'data' as origin
from records
inner join syncretism
    on records.dataset = syncretism.dataset and records.lemma = syncretism.lemma and records.form = syncretism.form
    and records.pos is not distinct from syncretism.pos

union all

select dataset, file, line, lemma, form, records.bundle, 'variants' as difficulty, 'data' as origin
from records
inner join variant_forms using (dataset, lemma, cell)

union all

select dataset, file, line, lemma, form, bundle, 'several words' as difficulty, 'data' as origin
from records
where contains(form, ' ')

union all

select
    dataset, file, line, lemma, form, bundle,
    case when alternation is null then 'stem change' else 'allomorphy' end as difficulty, 'heuristic' as origin
from records
where alternation is not null or alignment_confidence <> 'high'

union all

select dataset, file, line, lemma, form, bundle, 'ambiguity' as difficulty, 'data' as origin
from records
inner join ambiguity using (dataset, form)

union all

select dataset, file, line, lemma, form, records.bundle, reference_segmentations.difficulty, 'reference' as origin
from records
inner join datasets using (dataset)
inner join reference_segmentations using (language, lemma, form, cell)
where reference_segmentations.difficulty is not null

-- What may make a record hard to learn or to read, and where that judgement comes from. One row per record and tag.
-- The tags that depend on a train/test split are in `split_difficulty`.
with marked as not materialized (
    select
        dataset, file, line, lemma, form, bundle, alternation, alignment_confidence,
        min(cell) over same_form <> max(cell) over same_form as syncretic,
        min(form) over same_cell <> max(form) over same_cell as has_variants
    from records
    window
        same_form as (partition by dataset, lemma, pos, form),
        same_cell as (partition by dataset, lemma, cell)
),

tagged as (
    select
        dataset, file, line, lemma, form, bundle,
        unnest([
            case when syncretic then 'syncretism' end,
            case when has_variants then 'variants' end,
            case when contains(form, ' ') then 'several words' end,
            case when alternation is not null then 'allomorphy' when alignment_confidence <> 'high' then 'stem change' end
        ]) as difficulty,
        unnest(['data', 'data', 'data', 'heuristic']) as origin
    from marked
)

select dataset, file, line, lemma, form, bundle, difficulty, origin
from tagged
where difficulty is not null

union all

select dataset, file, line, lemma, form, bundle, 'ambiguity' as difficulty, 'data' as origin
from records
semi join ambiguity using (dataset, form)

union all

select dataset, file, line, lemma, form, records.bundle, reference_segmentations.difficulty, 'reference' as origin
from records
inner join datasets using (dataset)
inner join reference_segmentations using (language, lemma, form, cell)
where reference_segmentations.difficulty is not null

-- Each tag of a dataset against the two published UniMorph feature lists. One row per dataset and tag.
-- An unlisted tag is a convention if it is on 20 records or more, or fits a template; otherwise it is an anomaly.
with tagged as (
    select dataset, unnest(tags) as tag, records
    from bundles
),

counted as (
    select dataset, tag, sum(records)::bigint as records
    from tagged
    group by dataset, tag
)

select
    counted.dataset,
    counted.tag,
    counted.records,
    case
        when glossary.in_schema then 'schema'
        when counted.records >= 20 then 'convention'
        when regexp_full_match(
            counted.tag,
            '(LGSPEC|BANTU|NAKH)_?\d+|PSS([1-4][SDP]?[MFIE]?)?|RFLX|ARG(NO|AC|AB|ER|DA|BE)[1-4][SDP]?[MFIE]?'
        ) then 'convention'
        else 'anomaly'
    end as status,
    glossary.dimension,
    glossary.meaning
from counted
left join glossary on counted.tag = glossary.tag

-- The findings of each stored audit, grouped by cause. One row per dataset and cause, with its strongest finding.
-- Causes are ranked by the records that they touch, each weighted by the strength of its finding.
with counted as (
    select
        *,
        count(*) over same_cause as findings,
        sum(records) over same_cause as touched,
        round(sum(records * strength) over same_cause, 3) as weight,
        row_number() over (same_cause order by strength desc, records desc, file, line) as place
    from audit_findings
    window same_cause as (partition by dataset, "check", cause)
)

select
    dataset,
    row_number() over (partition by dataset order by weight desc, "check", cause) as rank,
    "check",
    cause,
    touched::bigint as records,
    findings,
    file, line, lemma, form, bundle, evidence, expected
from counted
where place = 1

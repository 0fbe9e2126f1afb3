-- Reasons to doubt a record: an anomalous tag, a Romanian cue against its tag, or a finding of a stored audit.
-- One row per record and reason. The first two need no audit.
-- A merged cell flags no record, because the audit cannot tell which of its forms is the misplaced one.
select
    records.dataset, records.file, records.line, records.lemma, records.form, records.bundle,
    'anomalous_tag' as "check",
    'not a UniMorph tag, and rare here: ' || array_to_string(anomalous_bundles.tags, ', ') as evidence,
    null::varchar as expected
from records
inner join anomalous_bundles on records.dataset = anomalous_bundles.dataset and records.bundle = anomalous_bundles.bundle

union all

select
    dataset, file, line, lemma, form, bundle,
    'romanian_' || dimension as "check",
    'tagged ' || tagged || ', but ' || cue || ' marks ' || expected as evidence,
    expected
from romanian_audit
where conflict

union all

select dataset, file, line, lemma, form, bundle, "check", evidence, expected
from audit_findings
where "check" not in ('anomalous_tag', 'merged_cell')

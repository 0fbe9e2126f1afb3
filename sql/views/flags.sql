-- Reasons to doubt a record: an anomalous tag, a Romanian cue against its tag, or a finding of a stored audit.
-- One row per record and reason. The first two need no audit.
-- A finding about many records at once flags none: in a merged cell, nothing says which form is the misplaced one.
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
where records = 1 and "check" <> 'anomalous_tag'

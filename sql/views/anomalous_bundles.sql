-- Bundles with an anomalous tag. Their records are kept, flagged, and left out of experiments.
-- One row per dataset and bundle.
with tagged as (
    select dataset, bundle, records, unnest(tags) as tag
    from bundles
)

select
    tagged.dataset,
    tagged.bundle,
    tagged.records,
    list_sort(list(tagged.tag)) as tags
from tagged
inner join tag_validity on tagged.dataset = tag_validity.dataset and tagged.tag = tag_validity.tag
where tag_validity.status = 'anomaly'
group by tagged.dataset, tagged.bundle, tagged.records

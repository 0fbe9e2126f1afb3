-- How many records carry each cell, however its bundle is spelt. One row per dataset and cell.
select
    dataset,
    pos,
    cell,
    first(bundle order by records desc, bundle) as bundle,
    count(*) as spellings,
    sum(records)::bigint as records
from bundles
group by dataset, pos, cell

-- Cells that name two values which exclude each other, as `N;SG;PL` does. One row per dataset, cell, layer and dimension.
-- `SG/PL` says "either" and is no conflict. Nor are values that refine each other, such as `PST;RMT` or `IN;ABL`.
-- Some languages stack cases, so a pair of cases counts only if it is on fewer than 20 records.
with exclusive as (
    select dataset, cell, layer, dimension, tag
    from audit_features
    where
        dimension in ('Number', 'Polarity', 'Finiteness') and not regexp_matches(tag, '[/+]')
        or tag in (
            '1', '2', '3', '4', 'MASC', 'FEM', 'NEUT', 'ANIM', 'INAN', 'DEF', 'INDF', 'NDEF', 'CMPR', 'SPRL',
            'PRS', 'PST', 'FUT', 'PFV', 'IPFV', 'IND', 'SBJV', 'IMP', 'ACT', 'PASS', 'N', 'V', 'ADJ',
            'NOM', 'ACC', 'ERG', 'ABS', 'GEN', 'DAT', 'INS', 'COM', 'VOC', 'LOC', 'ABL', 'ALL'
        )
),

clashes as (
    select dataset, cell, layer, dimension, list_sort(list(tag)) as tags
    from exclusive
    group by dataset, cell, layer, dimension
    having count(*) > 1
)

select clashes.dataset, clashes.cell, clashes.layer, clashes.dimension, clashes.tags, bundle_counts.records
from clashes
inner join bundle_counts on clashes.dataset = bundle_counts.dataset and clashes.cell = bundle_counts.cell
qualify
    clashes.dimension <> 'Case' or sum(bundle_counts.records) over (partition by clashes.dataset, clashes.tags) < 20

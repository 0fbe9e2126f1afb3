-- The features of each cell with their dimension, where the glossary knows it. One row per dataset, cell and feature.
-- `layer` is what encloses a feature: `NOM(` for `NOM(SG)`. A composite such as `DAT/GEN` has its first tag's dimension.
with listed as (
    select dataset, pos, cell, unnest(features) as feature
    from bundles
),

opened as (
    select distinct
        dataset, pos, cell, feature,
        regexp_extract(feature, '^.*\(') as layer,
        regexp_extract(feature, '([^()]*)\)*$', 1) as tag
    from listed
)

select opened.dataset, opened.pos, opened.cell, opened.feature, opened.layer, opened.tag, glossary.dimension
from opened
left join glossary on regexp_extract(opened.tag, '^[^/+]*') = glossary.tag

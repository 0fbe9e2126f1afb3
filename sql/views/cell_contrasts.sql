-- Pairs of cells that differ in one feature: the base cell has another value of its dimension, or none.
-- One row per dataset, cell, feature and base cell. A tense may bring an aspect with it, named in `extra_feature`.
-- A sum of hashes names a set of features in any order, so leaving one out is a subtraction.
with features as not materialized (
    select
        dataset, pos, cell, feature, layer, dimension,
        sum(hash(feature)) over (partition by dataset, cell) as whole,
        whole - hash(feature) as rest
    from audit_features
),

marked as (
    select dataset, pos, cell, feature, layer, dimension, rest, null as extra_feature
    from features
    where dimension is distinct from 'Part of speech'
    union all
    select
        tense.dataset, tense.pos, tense.cell, tense.feature, tense.layer, tense.dimension,
        tense.rest - hash(aspect.feature), aspect.feature
    from features as tense
    inner join features as aspect on tense.dataset = aspect.dataset and tense.cell = aspect.cell
    where tense.dimension = 'Tense' and aspect.dimension = 'Aspect'
),

bases as (
    select dataset, cell, feature, layer, dimension, rest from features
    union all
    select distinct dataset, cell, null, null, null, whole from features
)

select
    marked.dataset, marked.pos, marked.dimension, marked.feature, marked.cell,
    bases.feature as base_feature,
    bases.cell as base_cell,
    marked.extra_feature
from marked
inner join bases on marked.dataset = bases.dataset and marked.rest = bases.rest
where
    bases.feature is null and marked.extra_feature is null
    or bases.feature <> marked.feature and bases.layer = marked.layer and bases.dimension = marked.dimension

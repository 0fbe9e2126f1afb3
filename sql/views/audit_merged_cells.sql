-- Cells that hold several forms for most lemmas while a neighbouring cell does not exist. One row per dataset and cell.
-- A neighbour differs in one feature, and is missed only if most uncrowded cells with that feature have such a
-- neighbour: no first-person imperative is missed. The other number is also missed if nothing speaks for or against it.
with slots as (
    select dataset, pos, cell, lemma, min(form) <> max(form) as several
    from records
    group by dataset, pos, cell, lemma
),

cells as (
    select
        dataset, pos, cell,
        count(*) as lemmas,
        count(*) filter (where several) as crowded_lemmas,
        crowded_lemmas >= 3 and crowded_lemmas > lemmas / 2 as crowded
    from slots
    group by dataset, pos, cell
),

-- A sum of hashes names a set of features in any order, so swapping one feature is a subtraction and an addition.
features as (
    select *, sum(hash(feature)) over (partition by dataset, cell) as feature_set
    from audit_features
),

alternatives as (
    select dataset, pos, layer, dimension, feature, bool_or(used) as used
    from (
        select dataset, pos, layer, dimension, feature, true as used from features
        union all
        select dataset, pos, layer, dimension, replace(feature, layer || tag, layer || unnest(['SG', 'PL'])), false
        from features
        where tag in ('SG', 'PL')
    ) as listed
    where dimension not in ('Part of speech', 'Language-specific')
    group by dataset, pos, layer, dimension, feature
),

neighbours as (
    select
        cells.*, features.dimension, features.feature, alternatives.feature as missing, alternatives.used,
        features.feature_set - hash(features.feature) + hash(alternatives.feature) as feature_set
    from cells
    inner join features on cells.dataset = features.dataset and cells.cell = features.cell
    inner join alternatives
        on features.dataset = alternatives.dataset and features.pos = alternatives.pos
        and features.layer = alternatives.layer and features.dimension = alternatives.dimension
    where features.feature <> alternatives.feature
),

compared as (
    select
        neighbours.*,
        existing.dataset is not null as present,
        avg(present::integer) filter (where not crowded) over (
            partition by neighbours.dataset, pos, feature, missing
        ) as usual
    from neighbours
    left join (select distinct dataset, feature_set from features) as existing
        on neighbours.dataset = existing.dataset and neighbours.feature_set = existing.feature_set
)

select dataset, pos, cell, lemmas, crowded_lemmas, dimension, feature, missing
from compared
where
    crowded and not present
    and (usual > 0.5 or (regexp_matches(missing, '(^|\()(SG|PL)\)*$') and (usual is null or not used)))
qualify row_number() over (partition by dataset, cell order by usual desc nulls last, dimension, missing) = 1

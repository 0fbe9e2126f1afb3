-- The layers of layered bundles: a clause's arguments, or a noun's case layer. One row per dataset, bundle and layer.
-- Person, number and gender are the layer's own, not those of a possessor nested in it.
with layers as (
    -- In a cell, semicolons stand only between the outermost features.
    select dataset, bundle, records, unnest(string_split(cell, ';')) as argument
    from bundles
    where contains(cell, '(')
),

opened as (
    select
        *,
        regexp_replace(regexp_extract(argument, '\((.*)\)$', 1), '[^,()]+\(([^()]|\([^()]*\))*\)', '', 'g') as own_tags
    from layers
    where contains(argument, '(')
)

select
    dataset,
    bundle,
    argument,
    split_part(argument, '(', 1) as role,
    try_cast(regexp_extract(own_tags, '(^|,)([0-4])(,|$)', 2) as integer) as person,
    nullif(regexp_extract(own_tags, '(^|,)(SG|DU|TRI|PAUC|PL)(,|$)', 2), '') as number,
    nullif(regexp_extract(own_tags, '(^|,)(MASC|FEM|NEUT)(,|$)', 2), '') as gender,
    list_contains(string_split(own_tags, ','), 'FORM') as formal,
    list_contains(string_split(own_tags, ','), 'RFLX') as reflexive,
    records
from opened

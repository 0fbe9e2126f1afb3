-- Romanian nouns and adjectives whose article or ending shows their number or gender, beside their tag.
-- One row per record and dimension with a cue. An ending counts only if the lemma does not already end in it.
-- A record without a cue is not checked, so it is not confirmed either.
with nominals as (
    select
        dataset, file, line, lemma, form, bundle, pos,
        regexp_extract(cell, '(^|;)(SG|PL)(;|$)', 2) as number_tag,
        regexp_extract(cell, '(^|;)(MASC|FEM|NEUT)(;|$)', 2) as gender_tag,
        regexp_matches(cell, '(^|;)DEF(;|$)') as definite,
        contains(cell, 'DAT/GEN') as oblique,
        contains(cell, 'ACC/NOM') as direct,
        contains(cell, 'VOC') as vocative
    from records
    where pos in ('N', 'ADJ') and dataset in (select dataset from datasets where language = 'ron')
),

cued as (
    select
        *,
        case
            when contains(form, ' ') then regexp_extract(form, '^(o|un|unei|unui|ni[șş]te|unor) ', 1)
            when form like '%lor' and lemma not like '%lor' and (definite or oblique or vocative) then '-lor'
            when not definite then ''
            when form like '%lui' and lemma not like '%lui' then '-lui'
            when form like '%ei' and lemma not like '%ei' and oblique then '-ei'
            when form like '%ul' and lemma not like '%ul' and direct then '-ul'
            when form like '%a' and lemma not like '%a' and direct then '-a'
            when form like '%ii' and lemma not like '%ii' and direct then '-ii'
            else ''
        end as number_cue,
        case
            when pos <> 'ADJ' then ''
            when form like '%ă' and lemma not like '%ă' then '-ă'
            when not definite then ''
            when form like '%a' and lemma not like '%a' and direct then '-a'
            when form like '%ei' and lemma not like '%ei' and oblique then '-ei'
            when form like '%ului' and lemma not like '%ului' then '-ului'
            when form like '%ul' and lemma not like '%ul' then '-ul'
            when form like '%ii' and lemma not like '%ii' and direct then '-ii'
            else ''
        end as gender_cue
    from nominals
),

by_dimension as (
    select
        dataset, file, line, lemma, form, bundle, pos,
        unnest(['number', 'gender']) as dimension,
        unnest([number_cue, gender_cue]) as cue,
        unnest([number_tag, gender_tag]) as tagged
    from cued
),

judged as (
    select
        *,
        case
            when dimension = 'number' and cue in ('niște', 'nişte', 'unor', '-lor', '-ii') then 'PL'
            when dimension = 'number' then 'SG'
            when cue in ('-ul', '-ului') then 'MASC or NEUT'
            when cue = '-ii' then 'MASC'
            else 'FEM'
        end as expected
    from by_dimension
    where cue <> '' and tagged <> ''
)

select
    dataset, file, line, lemma, form, bundle, pos, dimension, cue, tagged, expected,
    not contains(expected, tagged) as conflict
from judged

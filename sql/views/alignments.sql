-- Where the lemma's stem sits in each form. One row per record.
-- A heuristic on spelling: the pieces are not morphemes.
select
    dataset,
    file,
    line,
    lemma,
    form,
    bundle,
    segments,
    alignment_confidence as confidence,
    alternation
from records

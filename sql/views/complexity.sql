-- The mean of each measure. One row per score set and corpus; complexity_scores has the spreads and the null reasons.
-- In the published set, mfh is the mean of the feature entropy and the part-of-speech entropy.
with means as (
    select
        score_set,
        corpus,
        max(mean) filter (measure = 'ttr') as ttr,
        max(mean) filter (measure = 'msp') as msp,
        max(mean) filter (measure = 'ws') as ws,
        max(mean) filter (measure = 'wh') as wh,
        max(mean) filter (measure = 'lh') as lh,
        max(mean) filter (measure = 'is') as "is",
        max(mean) filter (measure = 'mfh') as mfh,
        max(mean) filter (measure = 'pos_entropy') as pos_entropy,
        max(mean) filter (measure = 'ia') as ia
    from complexity_scores
    group by score_set, corpus
)

select means.*, own_corpus, language, kept_words, sample_size, with_replacement, caveat
from means
inner join complexity_corpora using (score_set, corpus)

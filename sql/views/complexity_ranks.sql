-- Where a corpus stands on each measure, 1 being the most complex. One row per score set, corpus and measure.
-- A user's corpus that was sampled as in the paper is also ranked in the published set, without moving the others.
-- There its mfh follows the published definition, and its ia, which comes from another model, is left out.
with scores as (
    select score_set, corpus, own_corpus, measure, mean, spread
    from complexity_scores
    inner join complexity_corpora using (score_set, corpus)
    where mean is not null
),

placed as (
    select
        'published' as score_set,
        corpus,
        scores.own_corpus,
        measure,
        case when measure = 'mfh' then (mfh + pos_entropy) / 2 else mean end as mean,
        case when measure <> 'mfh' then spread end as spread
    from scores
    inner join complexity using (score_set, corpus)
    where score_set = 'measured' and scores.own_corpus and measure not in ('ia', 'pos_entropy')
),

ranked as (
    select * from scores
    union all
    select * from placed where mean is not null
)

select
    ranked.*,
    1 + count(*) filter (
        case when ranked.measure = 'ia' then scores.mean < ranked.mean else scores.mean > ranked.mean end
    ) as complexity_rank,
    count(*) as corpora
from ranked
inner join scores on ranked.score_set = scores.score_set and ranked.measure = scores.measure
group by ranked.score_set, ranked.corpus, ranked.own_corpus, ranked.measure, ranked.mean, ranked.spread

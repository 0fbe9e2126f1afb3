-- The points of the two learning curves that `morpholens clauses curves` runs. One row per configuration.
with lexeme_counts as (
    select experiment, dataset, task, split, count(distinct lemma) as lexemes
    from split_items
    where part = 'train' and (split = 'more-examples' or split like 'more-lexemes-%')
    group by experiment, dataset, task, split
)

select
    experiment, dataset, task, system,
    case when split = 'more-examples' then 'more examples' else 'more lexemes' end as curve,
    train_size, lexemes, items, accuracy, ci_low, ci_high
from results
inner join lexeme_counts using (experiment, dataset, task, split)

-- The training size at which findings are stated: the largest up to 500, as in the paper, or else the smallest.
-- One row per experiment, dataset, task, split and system. It is null for predictions that came without training data.
select
    experiment, dataset, task, split, system,
    coalesce(max(train_size) filter (where train_size <= 500), min(train_size)) as train_size
from runs
where error is null
group by experiment, dataset, task, split, system

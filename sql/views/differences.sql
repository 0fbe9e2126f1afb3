-- `comparisons`, seen from both sides and under both scorings. One row per configuration, ordered pair and scoring.
-- Item-level intervals exist only for strict scoring.
with scored as (
    select
        experiment, dataset, task, split, train_size, system, baseline, 'strict' as scoring,
        difference, ci_low, ci_high, p_value, item_ci_low, item_ci_high
    from comparisons
    union all
    select
        experiment, dataset, task, split, train_size, system, baseline, 'variant-aware',
        variant_difference, variant_ci_low, variant_ci_high, variant_p_value, null, null
    from comparisons
)

select * from scored
union all
select
    experiment, dataset, task, split, train_size, baseline, system, scoring,
    0 - difference, 0 - ci_high, 0 - ci_low, p_value, 0 - item_ci_high, 0 - item_ci_low
from scored

-- How far a system's confidence is from its accuracy: the expected calibration error over ten equal-width bins.
-- One row per experiment, task and system that gives a confidence.
with bins as (
    select experiment, task, system, count(*) as items, abs(sum(probability) - sum(correct::int)) as gap
    from predictions
    where probability is not null
    group by experiment, task, system, least(floor(probability * 10), 9)
)

select experiment, task, system, sum(items)::bigint as items, round(sum(gap) / sum(items), 6) as calibration_error
from bins
group by experiment, task, system

-- A dataset or an experiment is listed once.
select dataset as name from datasets group by dataset having count(*) > 1
union all
select experiment from experiments group by experiment having count(*) > 1

-- Every line of a loaded dataset is a record, a duplicate, a blank or a rejected line.
select datasets.dataset
from datasets
left join (select dataset, count(*) as stored from records group by dataset) as kept using (dataset)
left join (select dataset, count(*) as stored from rejected_lines group by dataset) as unread using (dataset)
where status = 'loaded' and lines <> coalesce(kept.stored, 0) + duplicates + blank_lines + coalesce(unread.stored, 0)

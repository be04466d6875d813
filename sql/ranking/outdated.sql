{% from "ranking/_weighed.sql" import to_weigh %}
-- The models and corpora whose word weights may be out of date, given the corpora that have been written to.
select * from ({{ to_weigh() }})
except
select * from coded.weighed
where not list_contains($written::integer[], corpus_id)
order by corpus_id, model

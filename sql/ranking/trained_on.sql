{% from "ranking/_trained.sql" import with_training %}
-- For each row of `given_pairs`, the label that a model was trained on, or null. If it is unknown, the row's own.
select case when is_trained then coalesce(trained_label, label) end as label
from ({{ with_training("given_pairs") }}) as known
order by place

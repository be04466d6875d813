{% from "ranking/_trained.sql" import with_training %}
-- For each candidate, the label that a model was trained on, or null. If that is unknown, the candidate's own.
-- A relation is spent if the model was trained on half of it, or on all of one class there.
-- Reads: given_pairs
with known as (
    select
        *,
        bool_and(is_trained) over (partition by language, relation, label) as is_whole_class
    from ({{ with_training("given_pairs") }}) as trained
)

select
    case when is_trained then coalesce(trained_label, label) end as label,
    avg(is_trained::integer) over cell >= 0.5 or bool_or(is_whole_class) over cell as is_spent
from known
window cell as (partition by language, relation)
order by place

{% from "ranking/_trained.sql" import can_have_met, pair_hash %}
-- Fills coded.model_labels for each model without such a record, if its golds are still as they were in training.
insert into coded.model_labels
with labelled as (
    select
        models.model,
        models.labels,
        models.positives,
        {{ pair_hash("candidates") }} as pair,
        candidates.label,
        {{ can_have_met("models", "candidates") }} as is_met
    from coded.models as models
    inner join coded.gold_candidates as candidates on list_contains(models.golds, candidates.gold)
    where models.model not in (select recorded.model from coded.model_labels as recorded)
),

unchanged as (
    select model
    from labelled
    group by model, labels, positives
    having count(*) = labels and count(*) filter (label) = positives and bool_and(is_met)
)

select distinct
    model,
    pair,
    label
from labelled
where model in (select unchanged.model from unchanged)

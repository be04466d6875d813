-- The review's answers that stand.
select
    id,
    label,
    lexical_function,
    comment
from coded_rounds.judgements
where round = $round and annotator = 'review' and replaced_at is null

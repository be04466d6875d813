{% from "annotation/macros.sql" import judged_pair %}
-- The annotators' own labels. The review's decisions are not independent of them, and are left out.
select
    language,
    relation,
    ({{ judged_pair() }})::varchar as candidate,
    annotator,
    label
from judgements
where round = $round and annotator != 'review' and label is not null

{% from "annotation/macros.sql" import judged_pair, standing_in_rounds %}
-- The pairs that some rounds have accepted or rejected, as a labelled list.
select
    {{ judged_pair() }},
    (verdict = 'accepted')::integer as label,
    lexical_function
from ({{ standing_in_rounds() }}) as standing
where verdict != 'doubt' and (is_final or votes >= $min_votes)
order by all

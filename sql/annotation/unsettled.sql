{% from "annotation/macros.sql" import standing_in_rounds %}
-- How many judged pairs of some rounds have too few votes, are in doubt, or rest on one vote.
select
    count(*) filter (verdict != 'doubt' and not is_final and votes < $min_votes) as too_few,
    count(*) filter (verdict = 'doubt') as in_doubt,
    count(*) filter (verdict != 'doubt' and not is_final and votes = 1 and votes >= $min_votes) as one_vote
from ({{ standing_in_rounds() }}) as standing

{% from "annotation/macros.sql" import judged_pair %}
-- How many pairs of some rounds have no label in any of them.
select count(*)
from (
    select {{ judged_pair() }} from coded_rounds.candidates
    where list_contains($rounds, round)
    except
    select {{ judged_pair() }} from coded_rounds.outcomes
    where list_contains($rounds, round)
) as unjudged

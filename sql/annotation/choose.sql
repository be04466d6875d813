{% from "annotation/macros.sql" import candidate_id, informative, judged_pair, same_judged_pair, shuffled %}
-- A round's candidates. Pairs that differ only in part of speech are one candidate, since sheets show words.
-- Reads: offered
insert into coded_rounds.candidates by name
with pairs as (
    select
        offered.corpus,
        {{ judged_pair("offered") }},
        max(offered.scores[1]) as score
    from offered
    {% if pool %}
    semi join coded_rounds.pools as pools on pools.round = $round and {{ same_judged_pair("offered", "pools") }}
    {% endif %}
    {% if skip_judged %}
    anti join verdicts on {{ same_judged_pair("offered", "verdicts") }}
    {% endif %}
    group by all
)

select
    $round as round,
    {{ candidate_id(judged_pair()) }} as id,
    corpus,
    {{ judged_pair() }}
from pairs
{% if sample %}
order by {{ informative("score", judged_pair()) if model else shuffled(judged_pair()) }}
limit $sample
{% endif %}

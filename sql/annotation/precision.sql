{% from "annotation/macros.sql" import judged_pair, same_judged_pair %}
-- The precision of each pooled list at each n that it reaches, and over its whole length.
with sent as (
    select
        {{ judged_pair("candidates") }},
        coalesce(outcomes.verdict, 'unjudged') as verdict
    from coded_rounds.candidates as candidates
    left join coded_rounds.outcomes as outcomes on candidates.id = outcomes.id
    where candidates.round = $round
),

-- A pair that was not sent out had been judged in an earlier round.
listed as (
    select
        pools.*,
        coalesce(sent.verdict, verdicts.verdict, 'unjudged') as verdict,
        max(pools.rank) over (partition by pools.language, pools.list_relation, pools.ranking) as length
    from coded_rounds.pools as pools
    left join sent on {{ same_judged_pair("pools", "sent") }}
    left join verdicts on {{ same_judged_pair("pools", "verdicts") }}
    where pools.round = $round
),

cut as (
    select
        *,
        unnest(list_distinct(list_append($cutoffs::integer[], length))) as n
    from listed
)

select
    language,
    coalesce(list_relation, 'all') as relation,
    ranking,
    n,
    {% for verdict in ["accepted", "rejected", "doubt", "unjudged"] %}
    count(*) filter (verdict = '{{ verdict }}') as {{ verdict }},
    {% endfor %}
    accepted / nullif(n - unjudged, 0) as precision,
    accepted / n as at_least,
    (accepted + unjudged) / n as at_most
from cut
where rank <= n and n <= length
group by language, list_relation, ranking, n
order by language, list_relation, list_position($rankings, ranking), n

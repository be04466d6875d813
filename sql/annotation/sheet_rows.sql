{% from "annotation/macros.sql" import shuffled %}
-- One annotator's rows, shuffled within each relation in a way of their own, with what they have judged so far.
-- The review gets the candidates still in doubt, with the votes, which include any doubt of its own.
with standing as (
    select * from coded_rounds.judgements
    where round = $round and replaced_at is null
),

votes as (
    select
        id,
        string_agg(
            annotator || ': ' || concat_ws(', ', label, lexical_function, '“' || comment || '”'), chr(10)
            order by annotator
        ) as votes
    from standing
    where annotator != 'review' or label is not null
    group by id
)

select
    candidates.*,
    {% if annotator == "review" %}
    votes.votes,
    {% endif %}
    {% if is_comparison %}
    array_to_string(candidates.list_a, chr(10)) as "A", -- noqa: RF06
    array_to_string(candidates.list_b, chr(10)) as "B", -- noqa: RF06
    {% else %}
    standing.lexical_function,
    {% endif %}
    {{ "null::varchar" if annotator == "review" else "standing.label" }} as label,
    standing.comment,
    $annotator as annotator
from coded_rounds.candidates as candidates
left join standing on candidates.id = standing.id and standing.annotator = $annotator
left join votes on candidates.id = votes.id -- noqa: ST11
where
    candidates.round = $round
    {% if annotator == "review" %}
    and candidates.id in (
        select outcomes.id from coded_rounds.outcomes as outcomes
        where outcomes.verdict = 'doubt'
    )
    {% endif %}
order by candidates.language, candidates.relation, {{ shuffled("$annotator, candidates.id") }}

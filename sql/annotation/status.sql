-- How far each annotator of each round has come, and where the round's candidates stand.
with annotators as (
    select
        round,
        number,
        selection,
        unnest(annotators) as annotator
    from coded_rounds.rounds
    {% if round is not none %}where round = $round{% endif %}

),

sizes as (
    select round, count(*) as candidates from coded_rounds.candidates
    group by round
),

done as (
    select round, annotator, count(label) as judged from coded_rounds.judgements
    where replaced_at is null
    group by all
),

settled as (
    select
        round,
        count(*) filter (verdict = 'accepted') as accepted,
        count(*) filter (verdict = 'rejected') as rejected,
        count(*) filter (verdict = 'doubt') as to_review
    from coded_rounds.outcomes
    group by round
)

select
    annotators.round,
    annotators.selection,
    sizes.candidates,
    annotators.annotator,
    coalesce(done.judged, 0) as judged,
    settled.accepted,
    settled.rejected,
    settled.to_review
from annotators
inner join sizes on annotators.round = sizes.round
left join done on annotators.round = done.round and annotators.annotator = done.annotator
left join settled on annotators.round = settled.round
order by annotators.number, annotators.annotator

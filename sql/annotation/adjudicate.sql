{% from "annotation/macros.sql" import judged_pair %}
-- Garcia et al. (2019): the majority wins, and more than one doubt or no majority goes to review, which is final.
-- A reviewer's doubt leaves the pair for another review. Labels that mean the same, such as N and Err, vote together.
delete from coded_rounds.outcomes
where round = $round;

insert into coded_rounds.outcomes by name
with votes as (
    select
        judgements.id,
        judgements.lexical_function,
        judgements.annotator = 'review' as is_final,
        rounds.meanings[list_position(rounds.labels, judgements.label)] as meaning,
        rounds.number
    from coded_rounds.judgements as judgements
    inner join coded_rounds.rounds as rounds on judgements.round = rounds.round
    where judgements.round = $round and judgements.replaced_at is null and judgements.label is not null
),

tallied as (
    select
        id,
        number,
        any_value(meaning) filter (is_final) as decision,
        count(*) filter (not is_final) as votes,
        count(*) filter (not is_final and meaning = 'accepted') as accepted,
        count(*) filter (not is_final and meaning = 'rejected') as rejected,
        count(*) filter (not is_final and meaning = 'doubt') as doubts
    from votes
    group by all
),

-- The review's lexical function, or else the commonest. The alphabet breaks ties.
functions as (
    select
        id,
        lexical_function
    from votes
    where lexical_function is not null and meaning != 'rejected'
    group by id, lexical_function
    qualify row_number() over (partition by id order by bool_or(is_final) desc, count(*) desc, lexical_function asc) = 1
)

select
    candidates.round,
    candidates.id,
    candidates.corpus,
    {{ judged_pair("candidates") }},
    tallied.number,
    tallied.votes,
    coalesce(tallied.decision != 'doubt', false) as is_final,
    case
        when tallied.decision is not null then tallied.decision
        when tallied.doubts > 1 then 'doubt'
        when 2 * tallied.accepted > tallied.votes then 'accepted'
        when 2 * tallied.rejected > tallied.votes then 'rejected'
        else 'doubt'
    end as verdict,
    if(verdict = 'accepted', functions.lexical_function, null) as lexical_function
from coded_rounds.candidates as candidates
inner join tallied on candidates.id = tallied.id
left join functions on candidates.id = functions.id
where candidates.round = $round

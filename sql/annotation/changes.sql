{% set answers = ["label", "lexical_function", "comment"] %}
-- What each returned row would do to the judgement that stands, and the reason to doubt that it is the later one.
-- In `returned`, an empty cell is '' and a missing column null.
-- Reads: returned
-- Leaves: changes
create temp table changes as
with stored as (
    select
        *,
        [{{ answers | join(", ") }}] as answers
    from coded_rounds.judgements
    where round = $round
),

standing as (
    select
        stored.*,
        rounds.meanings[list_position(rounds.labels, stored.label)] as meaning,
        count(stored.label) over (
            partition by stored.annotator, candidates.language, candidates.relation
        ) as labels_in_relation
    from stored
    inner join coded_rounds.rounds as rounds on stored.round = rounds.round
    inner join coded_rounds.candidates as candidates on stored.round = candidates.round and stored.id = candidates.id
    where stored.replaced_at is null
),

compared as (
    select
        returned.*,
        standing.labels_in_relation,
        standing.path as old_path,
        coalesce(standing.answers, [null, null, null]) as old_answers,
        returned.label = '' and standing.label is not null as is_emptied,
        -- A reviewer's doubt is there to be replaced.
        coalesce(standing.annotator = 'review' and standing.meaning = 'doubt', false) as is_open,
        -- The page dates each answer.
        coalesce(try_cast(returned.judged_at as timestamp) > standing.imported_at, false) as is_later,
        -- This file had the answers that stand when it was last imported, so it has changed since.
        coalesce(list_has_any(returned.copies, list_append(standing.copies, standing.path)), false) as is_same_file,
        -- A row without a label may be from a blank copy, so its empty cells erase nothing.
        $overwrite or returned.label != '' or (is_same_file and not is_emptied) as erases,
        [
            {% for column in answers %}
            case
                when erases then nullif(coalesce(returned.{{ column }}, standing.{{ column }}), '')
                else coalesce(nullif(returned.{{ column }}, ''), standing.{{ column }})
            end,
            {% endfor %}
        ] as new_answers
    from returned
    left join standing on returned.id = standing.id and returned.annotator = standing.annotator
),

clues as (
    select
        compared.*,
        (old_answers is distinct from new_answers) as is_different,
        {% for place in [1, 2, 3] %}
        coalesce(old_answers[{{ place }}] != coalesce(new_answers[{{ place }}], ''), false)
        {{ "as is_replacing," if loop.last else "or" }}
        {% endfor %}
        exists(
            select 1 from stored
            where
                stored.replaced_at is not null and stored.id = compared.id and stored.annotator = compared.annotator
                and (
                    stored.answers is not distinct from compared.new_answers
                    or stored.label = nullif(compared.new_answers[1], compared.old_answers[1])
                )
        ) as was_replaced,
        bool_or(is_emptied and not is_open) over (partition by annotator, language, relation)
        or bool_or(is_emptied and not is_open) over file as lacks_labels,
        count(*) filter (label != '' and old_answers[1] is not null)
            over (partition by annotator, language, relation, path)
        = labels_in_relation as has_every_label,
        bool_or(label != '' and old_answers[1] is null) over file as has_new_labels
    from compared
    window file as (partition by annotator, path)
)

select
    *,
    case
        when is_later then null
        when is_different and was_replaced then 'undoes'
        when is_open or not is_replacing then null
        when lacks_labels then 'lacks'
        when is_same_file then null
        -- Unless the annotator's own file has gone on: it has every label so far, and more.
        when not (is_signed and has_every_label and has_new_labels) then 'unknown'
    end as doubt
from clues

{% from "count/macros.sql" import selected %}
-- Runs of sentences with about $size tokens each. Each sentence passed, selected or not, weighs as a token too.
with steps as (
    select
        min(sentence) as first_sentence,
        max(sentence) as last_sentence,
        sum(tokens) as tokens
    from {{ corpus }}.sentences
    where {{ selected(selection) }}
    group by sentence // $step
),

placed as (
    select
        *,
        first_sentence - min(first_sentence) over () as passed,
        (sum(tokens) over (order by first_sentence) + passed - 1) // $size as slice
    from steps
)

select
    min(first_sentence) as first_sentence,
    max(last_sentence) as last_sentence,
    sum(tokens)::bigint as tokens
from placed
group by slice
order by slice

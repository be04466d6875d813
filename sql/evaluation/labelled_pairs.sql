{% from "key.sql" import key %}
-- Each pair once. One that is marked anywhere is a collocation, with the lexical function that most of its marks give.
-- Reads: found, entries
with votes as (
    select
        {{ key("found") }},
        entries.lexical_function,
        count(entries.mark) as marks
    from found
    left join entries on found.mark = entries.mark
    group by all
)

select
    {{ key() }},
    max(marks) > 0 as label,
    arg_min(lexical_function, (-marks, lexical_function)) as lexical_function
from votes
group by all

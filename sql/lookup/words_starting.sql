{% from "lookup/words_macros.sql" import loose %}
-- The commonest lemmas that start with $word and are in a relation.
with starting as (
    select * from {{ corpus }}.terms
    where starts_with({{ loose("lemma", arabic, corpus) }}, {{ loose("$word", arabic, corpus) }})
),

uses as (
    select base as term, frequency from {{ corpus }}.pairs
    union all
    select collocate as term, frequency from {{ corpus }}.pairs
)

select
    starting.lemma,
    starting.pos,
    sum(uses.frequency)::bigint as occurrences
from uses
inner join starting on uses.term = starting.term
group by starting.lemma, starting.pos
order by
    {{ loose("starting.lemma", arabic, corpus) }} = {{ loose("$word", arabic, corpus) }} desc,
    occurrences desc, starting.lemma asc, starting.pos asc
limit 10

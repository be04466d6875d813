{% from "lookup/words_macros.sql" import loose %}
-- The lemmas that a typed word stands for most directly: as a lemma before as a form, and as typed before loosely.
with matching as (
    select
        lemma,
        case
            when lemma = $word then 0
            when {{ loose("lemma", arabic, corpus) }} = {{ loose("$word", arabic, corpus) }} then 1
            when form = $word then 2
            else 3
        end as distance
    from {{ corpus }}.words
    where
        {{ loose("lemma", arabic, corpus) }} = {{ loose("$word", arabic, corpus) }}
        or {{ loose("form", arabic, corpus) }} = {{ loose("$word", arabic, corpus) }}
)

select distinct lemma from matching
where distance = (select min(nearest.distance) from matching as nearest)
order by lemma

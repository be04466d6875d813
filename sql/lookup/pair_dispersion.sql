{% from "score/dispersion.sql" import dispersion %}
-- The DP of each row of `pairs`. A window's pair has none.
-- Reads: every_wanted, pairs
with found as (
    select
        every_wanted.pair,
        occurrences.document
    from {{ occurrences or corpus ~ ".occurrences" }} as occurrences
    inner join every_wanted using (relation, base, collocate) -- noqa: ST07
)

-- The last digits of a sum depend on the order in which threads end.
select round(dispersed.dp, 12) as dp
from pairs
left join ({{ dispersion(corpus, "found", "pair") }}) as dispersed on pairs.pair = dispersed.pair
order by pairs.pair

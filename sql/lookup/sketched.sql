{% from "score/scope.sql" import is_frequent %}
{% from "lookup/sketch_macros.sql" import around %}
-- Gathers the pairs of some terms, and counts those that the thresholds keep out of each term's sketch.
-- Leaves: sketched
create or replace temp table sketched as
select
    *,
    {{ is_frequent() }} as is_kept
from ({{ around(corpus, corpus ~ ".pairs", terms, relations) }});

select
    term,
    count(*) as hidden
from sketched
where not is_kept
group by term

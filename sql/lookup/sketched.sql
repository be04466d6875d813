{% from "score/scope.sql" import is_frequent, is_name %}
{% from "lookup/sketch_macros.sql" import around %}
{% from "lookup/words_macros.sql" import among %}
{% from "units/unit_macros.sql" import around_unit with context %}
{% set partner = "if(is_base, collocate, base)" %}
-- Gathers the pairs of some terms, and counts those that each term's sketch leaves out as rare or as names.
-- Given `partners`, it has only their pairs, and leaves none out. Given an `expression`, it has that unit's pairs.
-- Reads: unit_links
-- Leaves: sketched
create or replace temp table sketched as
select
    *,
    {{ "false" if partners else "not " ~ is_frequent() }} as is_rare,
    not is_rare and {{ "true" if partners or names else "not " ~ is_name(corpus, partner) }} as is_kept
from ({{ around_unit(corpus, expression, relations) if expression else around(corpus, corpus ~ ".pairs", terms, relations) }})
where {{ among(partner, partners) if partners else "true" }};

select
    term,
    count(*) filter (is_rare) as rare,
    count(*) filter (not is_rare and not is_kept) as named
from sketched
group by term

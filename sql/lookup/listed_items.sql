{% from "lookup/wordlist_macros.sql" import items %}
-- The commonest items, and the words behind each.
-- Leaves: listed_items
create or replace temp table listed_items as
with counted as (
    select
        item,
        pos,
        sum(frequency)::bigint as frequency,
        list(word) as words
    from ({{ items(corpus, unit) }})
    where
        true
        {% if tags %} and upos in (select unnest($tags)){% endif %}
        {% if pattern is not none %} and regexp_full_match(item, $pattern){% endif %}

    group by all
    having sum(frequency) >= $min_freq
),

first_ones as (
    select
        *,
        count(*) over () as total
    from counted
    order by frequency desc, item asc, pos asc
    {% if top is not none %}limit $top{% endif %}

)

select
    (row_number() over (order by frequency desc, item asc, pos asc))::integer as rank,
    *
from first_ones

{% from "lookup/wordlist_macros.sql" import items %}
-- Evert's (2008) table for surface co-occurrence. The sample is every token but those of the hits; the first row is
-- those of them that lie in a span, however many spans that is.
-- Reads: window_parts
-- Leaves: window_table
create or replace temp table window_table as
with items as materialized ({{ items(corpus, unit) }}),

near as materialized (
    select
        items.item,
        items.pos,
        bool_or(parts.in_spans > 0{% if tags %} and items.upos in (select unnest($tags)){% endif %}) as is_wanted,
        sum(parts.in_spans)::bigint as frequency,
        {% for offset in offsets %}
        sum(parts.at_{{ loop.index0 }})::bigint as at_{{ loop.index0 }},
        {% endfor %}
        sum(parts.in_hits)::bigint as in_hits
    from window_parts as parts
    inner join items on parts.word = items.word
    group by items.item, items.pos
),

totals as (
    select
        sum(near.frequency)::bigint as base_frequency,
        ((select sum(items.frequency) from items) - sum(near.in_hits))::bigint as sample_size
    from near
),

marginals as (
    select
        item,
        pos,
        sum(frequency)::bigint as frequency
    from items
    where item in (select listed.item from near as listed where listed.frequency >= $min_freq)
    group by all
)

select
    near.*,
    totals.*,
    marginals.frequency - near.in_hits as collocate_frequency
from near
left join marginals on near.item = marginals.item and near.pos = marginals.pos
cross join totals
where near.is_wanted;

select count(*) as hidden from window_table
where frequency < $min_freq

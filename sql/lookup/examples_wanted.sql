{% set columns = pairs.column_names %}
-- The coded pairs behind each row of `pairs`. A row without parts of speech may have several.
-- Reads: pairs
-- Leaves: every_wanted
create or replace temp table every_wanted as
{% if "base_code" in columns %}
select
    pair,
    relation_code as relation,
    base_code as base,
    collocate_code as collocate,
    frequency
from pairs;
{% else %}
select
    pairs.pair,
    counted.relation,
    counted.base,
    counted.collocate,
    sum(counted.frequency) over (partition by pairs.pair)::bigint as frequency
from pairs
{% for end in ["base", "collocate"] %}
inner join {{ corpus }}.terms as {{ end }}s
    on pairs.{{ end }} = {{ end }}s.lemma
    {% if end ~ "_pos" in columns %} and coalesce(pairs.{{ end }}_pos = {{ end }}s.pos, true){% endif %}

{% endfor %}
inner join {{ corpus }}.relations as relations on pairs.relation = relations.name
inner join {{ corpus }}.pairs as counted
    on relations.relation = counted.relation and bases.term = counted.base and collocates.term = counted.collocate;
{% endif %}

-- The first row of each batch of about $at_once sampled occurrences.
with running as (
    select
        pair,
        sum(least(max(frequency), $size)) over (order by pair) as occurrences
    from every_wanted
    group by pair
)

select min(pair) as first_pair
from running
group by occurrences // $at_once
order by first_pair

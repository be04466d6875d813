{% from "key.sql" import key %}
{% from "score/marginals.sql" import decoded %}
-- The pairs that are counted under the one in a `row`.
-- Reads: trend_pairs
with named as ({{ decoded(corpus, "trend_pairs") }})

select {{ key() }} from named
where usual in (
    select own.usual from named as own
    where true{% for name, value in row.items() %} and own.{{ name }} = {{ bind(value) }}{% endfor %}

)

{% from "key.sql" import key, same_pair %}
{% from "lookup/words_macros.sql" import among %}
{% from "score/marginals.sql" import decoded %}
-- The pairs that have some `keys`, each with one of the `terms`. An unordered pair may be named from either end.
-- Reads: keys
with found as (
    select
        pairs.*,
        pairs.relation as relation_code,
        pairs.base as base_code,
        pairs.collocate as collocate_code,
        relations.unordered
    from {{ corpus }}.pairs as pairs
    inner join {{ corpus }}.relations as relations on pairs.relation = relations.relation
    where {{ among("pairs.base", terms) }} or (relations.unordered and {{ among("pairs.collocate", terms) }})
),

named as ({{ decoded(corpus, "found") }}),

either_way as (
    select {{ key() }}, false as is_reversed from keys
    union all
    select relation, collocate, collocate_pos, base, base_pos, true as is_reversed from keys
)

select distinct named.*
from named
inner join either_way on {{ same_pair("named", "either_way") }}
where named.unordered or not either_way.is_reversed
order by {{ key("named") }}

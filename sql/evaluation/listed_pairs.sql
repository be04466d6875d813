{% from "evaluation/macros.sql" import spelled, spellings %}
{% from "key.sql" import LEMMA_KEY, key, same_pair %}
{% from "score/marginals.sql" import decoded %}
-- A corpus's candidates, each with the entries of `listed` that name it.
-- An entry without a relation names its two words in any relation and either order.
-- Reads: listed
with spellings as (
    {{ spellings(corpus) }}
),

chosen as (
    select * from {{ corpus }}.pairs
    where frequency >= $min_frequency and (list_contains($relations, relation) or $relations = [])
),

found as (
    {{ decoded(corpus, "chosen") }}
),

entries as (
    select
        listed.mark,
        spellings.name as relation,
        listed.relation is null or spellings.unordered as either_way,
        {{ spelled(corpus, "listed.base") }} as base,
        upper(listed.base_pos) as base_pos,
        {{ spelled(corpus, "listed.collocate") }} as collocate,
        upper(listed.collocate_pos) as collocate_pos
    from listed
    inner join spellings on coalesce(listed.relation = spellings.name, true)
),

both_ways as (
    select * from entries
    union all
    select * replace (collocate as base, collocate_pos as base_pos, base as collocate, base_pos as collocate_pos)
    from entries
    where either_way
)

select
    {{ key("found") }},
    both_ways.mark
from found
left join both_ways
    on
        {{ same_pair("found", "both_ways", LEMMA_KEY) }}
        and coalesce(both_ways.base_pos = upper(found.base_pos), true)
        and coalesce(both_ways.collocate_pos = upper(found.collocate_pos), true)

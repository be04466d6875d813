{% from "lookup/words_macros.sql" import among %}
{% from "score/scope.sql" import in_relations %}
-- The pairs among some terms that a unit may start from, and how often each has its base first.
select
    0 as unit,
    found.relation as relation_code,
    found.base as base_code,
    found.collocate as collocate_code,
    relations.name as relation,
    relations.marker,
    count(*) as frequency,
    count(*) filter (found.base_id < found.collocate_id) as base_first
from {{ corpus }}.occurrences as found
inner join {{ corpus }}.relations as relations on found.relation = relations.relation
where
    {{ among("found.base", terms) }} and {{ among("found.collocate", terms) }}
    and {{ in_relations(relations, "found.relation") }}
group by all
order by relations.name, found.base, found.collocate

{% from "lookup/words_macros.sql" import among %}
{% from "score/scope.sql" import in_relations %}
-- The steps by which units can take in one of some `partners`, the commonest first.
-- Without any, each unit's commonest step.
-- Reads: unit_links
with counted as (
    select
        unit,
        relation,
        role,
        partner,
        count(*) as frequency,
        count(distinct document) as documents
    from unit_links
    where {{ among("partner", partners) if partners else "true" }} and {{ in_relations(relations) }}
    group by all
)

select {{ "distinct on (counted.unit)" if not partners }}
    counted.unit,
    counted.relation as relation_code,
    counted.role,
    counted.partner as partner_code,
    counted.frequency,
    counted.documents,
    relations.name as relation,
    relations.marker,
    terms.lemma as collocate,
    terms.pos as collocate_pos
from counted
inner join {{ corpus }}.relations as relations on counted.relation = relations.relation
inner join {{ corpus }}.terms as terms on counted.partner = terms.term
order by counted.frequency desc, relations.name asc, terms.lemma asc, terms.pos asc, counted.role asc

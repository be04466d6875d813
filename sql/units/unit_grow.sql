-- Replaces units by the longer ones that some `steps` make of them, each under the number `grown`.
-- Reads: steps, unit_links, unit_places
select * from unit_places
where unit_places.unit not in (select steps.unit from steps)
union all
select
    steps.grown,
    unit_links.grammar_id,
    unit_links.document,
    unit_links.sentence,
    unit_links.ids,
    unit_links.markers
from unit_links
inner join steps
    on
        unit_links.unit = steps.unit and unit_links.relation = steps.relation_code
        and unit_links.role = steps.role and unit_links.partner = steps.partner_code

{% from "units/unit_macros.sql" import searched with context %}
-- Starts a unit from each pair in `starts`. An occurrence has the `ids` of its words, and its relations' `markers`.
-- Reads: starts
select
    starts.unit,
    relations.grammar_id,
    found.document,
    found.sentence,
    [found.base_id, found.collocate_id] as ids,
    [replace(relations.marker, '_', ' ')] as markers
from {{ corpus }}.occurrences as found
inner join starts
    on
        found.relation = starts.relation_code
        and found.base = starts.base_code and found.collocate = starts.collocate_code
inner join {{ corpus }}.relations as relations on found.relation = relations.relation
where {{ searched("base") }}

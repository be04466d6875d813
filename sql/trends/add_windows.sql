{% from "lookup/words_macros.sql" import among %}
-- Adds one part's pairs in window relations: those of some terms, or else all pairs of any relation.
-- Reads: pairs_by_part
insert into pairs_by_part
select
    $part as part,
    *
from memory.main.part_pairs
{% if terms is not none %}
where
    ({{ among("base", terms) }} or {{ among("collocate", terms) }})
    and relation in (select windows.relation from {{ corpus }}.relations as windows where windows.kind = 'window')
{% endif %}

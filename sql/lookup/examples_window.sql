{% from "lookup/examples_macros.sql" import drawn %}
-- Keeps a sample of the wanted pairs among a window's occurrences, which are not stored and so were `found` again.
-- Reads: found, wanted
-- Leaves: window_occurrences
{% if is_first %}create or replace temp table window_occurrences as{% else %}insert into window_occurrences{% endif %}

select
    wanted.pair,
    wanted.relation,
    found.*,
    wanted.frequency
from found
inner join wanted on found.base = wanted.base and found.collocate = wanted.collocate
where wanted.relation = {{ family.first }} and {{ drawn("found", "wanted.frequency") }}

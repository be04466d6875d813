{% from "lookup/words_macros.sql" import among %}
-- Adds the places of some candidates to the occurrences.
-- Reads: pair_occurrences, term_counts, term_places
insert into pair_occurrences
select
    term_places.sentence,
    term_places.start,
    term_places.start + len(term_places.items) - 1 as last_id
from term_places
inner join term_counts on term_places.items = term_counts.items
where {{ among("term_counts.candidate", candidates) }}

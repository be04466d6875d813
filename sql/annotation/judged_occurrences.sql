{% from "key.sql" import LEMMA_KEY, same_pair %}
{% from "score/marginals.sql" import decoded %}
-- Where the judged pairs of one language occur in a source file. A pair that does not has one row, with no sentence.
-- Reads: settled
with occurrences as ({{ decoded(corpus, corpus ~ ".occurrences") }})

select
    occurrences.sentence,
    occurrences.base_id,
    occurrences.collocate_id,
    settled.relation,
    settled.label = 1 as is_accepted,
    settled.lexical_function
from settled
left join occurrences on {{ same_pair("settled", "occurrences", LEMMA_KEY) }}
{% if language is not none %}
where settled.language = $language
{% endif %}
order by all

{% from "key.sql" import key %}
{% from "score/marginals.sql" import decoded %}
-- The pairs of two lemmas. The spelling as given comes first, and then any that a grammar would make of it.
with kept as (
    select * from {{ corpus }}.pairs
    {% if chosen is not none %}where relation in (select unnest($chosen::bigint[])){% endif %}

)

select
    * exclude (corpus),
    row_number() over (order by frequency desc, {{ key() }}) as place
from ({{ decoded(corpus, "kept") }})
where
    coded.normalise(base, true, true) = coded.normalise(nfc_normalize($base), true, true)
    and coded.normalise(collocate, true, true) = coded.normalise(nfc_normalize($collocate), true, true)
qualify rank() over (order by base = $base and collocate = $collocate desc) = 1

{% from "annotation/macros.sql" import is_headword %}
{% from "key.sql" import LEMMA_KEY, same_pair %}
{% from "score/marginals.sql" import decoded %}
-- Withdraws a corpus's offered pairs that have a name other than a headword, and says how many.
-- Reads: offered
delete from offered
using ({{ decoded(corpus, corpus ~ ".pairs") }}) as named
where
    {{ same_pair("offered", "named", ["corpus", "frequency"] + LEMMA_KEY) }}
    and (
        (named.base_pos = 'PROPN' and not {{ is_headword("named.base") }})
        or (named.collocate_pos = 'PROPN' and not {{ is_headword("named.collocate") }})
    )

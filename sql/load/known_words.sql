{% from "count/macros.sql" import source_words %}
-- The stored words, spelled as a reader spells them, so that they keep their codes.
select
    word,
    concat_ws(
        chr(9), form, if(lemma_missing, '_', lemma), upos, coalesce(xpos, '_'), coalesce(feats, '_'), surface
    ) as entry
from {{ source_words(corpus, corpus.id) }}

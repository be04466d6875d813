{% from "count/macros.sql" import mask, meets %}
-- The dependency relations in which each word can be the dependent, the head or part of the preposition.
-- Reads: spelled
select
    words.word,
    {% call(arc) mask(families) %}{{ meets(grammar, arc.dependent) }}{% endcall %}
    as as_dependent,
    {% call(arc) mask(families) %}{{ meets(grammar, arc.head) }}{% endcall %}
    as as_head,
    -- The possessive 's is attached by `case` too, but is a PART. All bits are set in -1.
    if(words.upos in ('PART', 'PUNCT'), 0, -1)::bigint as as_marker,
    1::bigint as as_particle,
    if(spelled.pos = 'VERB', 1, 0)::bigint as takes_particle
from {{ corpus }}.words as words
left join spelled on words.word = spelled.word

-- The vectors of some slots: that of the lemma with its part of speech, or else of the lemma.
-- Reads: slots
with best as (
    select
        slots.slot,
        slots.lemma,
        arg_min(vectors.pos, (vectors.pos != slots.likely_pos, vectors.pos)) as pos
    from slots
    inner join coded.vectors as vectors on slots.lemma = vectors.lemma
    where vectors.embedding = $embedding and slots.slot between $first and $last
    group by all
)

select
    best.slot,
    vectors.vector
from best
inner join coded.vectors as vectors on best.lemma = vectors.lemma and best.pos = vectors.pos
where vectors.embedding = $embedding

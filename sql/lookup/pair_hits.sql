-- Adds a hit for each occurrence. A sentence's ids count from 1, as its positions do from its first token.
-- Reads: pair_occurrences, walked_hits
insert into walked_hits
with starts as (
    select
        sentence,
        min(position) - 1 as position
    from {{ corpus }}.tokens
    where sentence in (select pair_occurrences.sentence from pair_occurrences)
    group by sentence
)

select
    pair_occurrences.sentence,
    starts.position + pair_occurrences.first_id as first,
    starts.position + pair_occurrences.last_id as last
from pair_occurrences
inner join starts on pair_occurrences.sentence = starts.sentence

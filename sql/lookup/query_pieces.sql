{% from "lookup/words_macros.sql" import is_piece %}
-- The pieces of a plain query that are a form, a lemma or a multiword token, with the tokens that have that form.
-- Reads: query_spellings
with pieces as (
    select
        unnest([form, lemma, surface]) as piece,
        unnest([false, false, true]) as is_multiword,
        unnest([frequency, 0, 0]) as frequency
    from query_spellings
    where {{ is_piece("form", arabic) }} or {{ is_piece("lemma", arabic) }} or {{ is_piece("surface", arabic) }}
)

select
    piece,
    is_multiword,
    sum(frequency)::bigint as frequency
from pieces
where piece != '' and {{ is_piece("piece", arabic) }}
group by all

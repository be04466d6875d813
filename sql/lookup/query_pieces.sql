-- The pieces of a plain query that are a form, a lemma or a multiword token, with the tokens that have that form.
-- Reads: query_spellings
with pieces as (
    select
        unnest([form, lemma, surface]) as piece,
        unnest([false, false, true]) as is_multiword,
        unnest([frequency, 0, 0]) as frequency
    from query_spellings
    where contains($text, form) or contains($text, lemma) or contains($text, surface)
)

select
    piece,
    is_multiword,
    sum(frequency)::bigint as frequency
from pieces
where piece != '' and contains($text, piece)
group by all

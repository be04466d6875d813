-- The commonest part of speech and lemma of each typed word, in small letters.
with spelled as (
    select
        word,
        upos,
        lower(lemma) as lemma,
        lower(if(list_contains($words, lower(surface)), surface, form)) as typed
    from {{ corpus }}.words
    where list_contains($words, typed)
),

counted as (
    select
        spelled.typed,
        spelled.upos,
        spelled.lemma,
        sum(word_counts.frequency) as frequency
    from spelled
    inner join {{ corpus }}.word_counts as word_counts on spelled.word = word_counts.word
    group by all
)

select distinct on (typed)
    typed,
    upos,
    lemma
from counted
order by typed asc, frequency desc, upos asc, lemma asc

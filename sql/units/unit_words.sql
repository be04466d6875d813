{% from "lookup/cql_macros.sql" import plain %}
-- Each piece of a typed $text that is a form, a multiword token or else a lemma, with its commonest reading.
with spelled as (
    {% for column in ["form", "surface", "lemma"] %}
    select
        word,
        {{ plain(corpus, column, arabic) }} as piece,
        {{ column }} as text,
        lower(coalesce(lemma, form)) as small_lemma,
        upos,
        {{ column == "surface" }} as is_multiword,
        {{ loop.last }} as is_lemma
    from {{ corpus }}.words
    where piece != '' and contains($text, piece)
    {{ "union all" if not loop.last }}
    {% endfor %}
),

counted as (
    select
        spelled.* exclude (word, text),
        min(spelled.text) as text,
        sum(word_counts.frequency)::bigint as frequency
    from spelled
    inner join {{ corpus }}.word_counts as word_counts on spelled.word = word_counts.word
    where word_counts.frequency > 0
    group by all
)

select distinct on (piece)
    piece,
    text,
    small_lemma,
    upos,
    is_multiword,
    frequency
from counted
order by piece asc, is_lemma asc, frequency desc, upos asc, small_lemma asc, is_multiword asc

{% from "lookup/cql_macros.sql" import plain %}
{% from "lookup/words_macros.sql" import is_piece %}
-- The corpus's words as a plain query sees them: `every` one, or those that may spell a piece of its text.
-- Leaves: query_spellings
create or replace temp table query_spellings as
with spelled as (
    select
        word,
        {{ plain(corpus, "form", arabic) }} as form,
        {{ plain(corpus, "lemma", arabic) }} as lemma,
        {{ plain(corpus, "surface", arabic) }} as surface
    from {{ corpus }}.words
    {% if not (every or arabic) %}
    where least(length(form), length(lemma), length(surface)) <= length($text) -- A longer word is not worth spelling.
    {% endif %}
)

select
    spelled.*,
    word_counts.frequency
from spelled
inner join {{ corpus }}.word_counts as word_counts on spelled.word = word_counts.word
{% if not every %}
where {{ is_piece("spelled.form", arabic) }} or {{ is_piece("spelled.lemma", arabic) }} or {{ is_piece("spelled.surface", arabic) }}
{% endif %}

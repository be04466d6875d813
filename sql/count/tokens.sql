{% from "count/macros.sql" import selected %}
-- The tokens of some sentences, in any order. Given a table of words, they are only those.
-- Reads: only_words
select
    sentence,
    word,
    link
from {{ corpus }}.tokens
where
    {{ selected(selection) }}
    {% if only_words is not none %}and word in (select only_words.word from only_words){% endif %}

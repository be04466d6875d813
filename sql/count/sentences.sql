{% from "count/macros.sql" import selected %}
-- The document and the length of some sentences. Given a table of tokens, they are only theirs.
-- Reads: only_tokens
select
    sentence,
    document,
    tokens
from {{ corpus }}.sentences
where
    {{ selected(selection) }}
    {% if only_tokens is not none %}and sentence in (select only_tokens.sentence from only_tokens){% endif %}

order by sentence

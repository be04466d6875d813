{% from "count/macros.sql" import selected %}
-- The tokens of some sentences, in the order of the text. Given a table of words, they are only those, in any order.
-- Reads: only_words
{% if only_words is none %}
select word{{ ", link" if not gap }}
from {{ corpus }}.tokens
where {{ selected(selection) }}
{# A plain scan keeps the stored order, but a join does not. #}
{% if selection.table %}order by position{% endif %}
{% else %}
select
    tokens.sentence,
    tokens.word,
    links.id
from {{ corpus }}.tokens as tokens
inner join {{ corpus }}.links as links on tokens.link = links.link
where {{ selected(selection, "tokens.sentence") }} and tokens.word in (select only_words.word from only_words)
{% endif %}

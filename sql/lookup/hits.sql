-- The hits of a query. Those of one token, which its word alone decides, need not be stored.
-- Reads: query_words, walked_hits
-- Leaves: hits
create or replace temp view hits as
{% if membership %}
select
    sentence,
    position as first,
    position as last
from {{ corpus }}.tokens
where word {% if membership == "not in" %}not {% endif %}in (select query_words.word from query_words)
{% else %}
select * from walked_hits
{% endif %}

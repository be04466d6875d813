-- The hits to list: all, or those that come first in an order that depends only on the seed.
-- Reads: hits
-- Leaves: listed_hits
{% if sample is none %}create or replace temp view listed_hits{% else %}create or replace temp table listed_hits{% endif %} as
select
    *,
    '' as sort_key
from hits
{% if sample is not none %}
order by hash(xor(hash(first), hash($seed))), first, last
limit $sample
{% endif %}

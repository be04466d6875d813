{% set order = "sort_key, first, last" if is_sorted else "first, last" %}
-- The hits to show, with their line numbers.
-- Reads: listed_hits, sorted_hits
-- Leaves: shown_hits
create or replace temp table shown_hits as
select
    $offset + row_number() over (order by {{ order }}) as line,
    sentence,
    first,
    last
from (
    select * {% if is_sorted %}from sorted_hits{% else %}from listed_hits{% endif %}

    order by {{ order }}
    limit $count offset $offset
)

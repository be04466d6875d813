-- Adds each run of tokens, within a sentence, that has one of the wanted words at each of its places.
-- Reads: places, walked_hits
insert into walked_hits
select
    sentence,
    first,
    first + {{ length - 1 }} as last
from (
    {% for place in range(length) %}
    select sentence, position - {{ place }} as first from {{ corpus }}.tokens
    where word in (select places.word from places where places.place = {{ place }})
    {{ "intersect" if not loop.last }}
    {% endfor %}
)

-- Adds the sampled occurrences to those found so far. With `once`, two words count once, whatever joins them.
-- Reads: pair_occurrences, sampled
insert into pair_occurrences
select
    sentence,
    least(base_id, collocate_id) as first_id,
    greatest(base_id, collocate_id) as last_id
from sampled
{% if once %}
except
select * from pair_occurrences
{% endif %}

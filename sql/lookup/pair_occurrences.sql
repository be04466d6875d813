-- Adds the sampled occurrences to those found so far. Two words count once, even if several relations join them.
-- Reads: sampled
-- Leaves: pair_occurrences
create temp table if not exists pair_occurrences (sentence integer, first_id integer, last_id integer);

insert into pair_occurrences
select
    sentence,
    least(base_id, collocate_id) as first_id,
    greatest(base_id, collocate_id) as last_id
from sampled
except
select * from pair_occurrences;

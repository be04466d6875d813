-- The candidates to score. An empty part of speech stands for any.
-- Reads: given_pairs
-- Leaves: to_rank
create or replace temp table to_rank as
select * replace (coalesce(base_pos, '') as base_pos, coalesce(collocate_pos, '') as collocate_pos)
from given_pairs

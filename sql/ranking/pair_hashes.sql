{% from "ranking/_trained.sql" import pair_hash %}
-- The hash and the label of each candidate.
-- Reads: given_pairs
select
    {{ pair_hash("given_pairs") }} as pair,
    given_pairs.label
from given_pairs
order by given_pairs.place

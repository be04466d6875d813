{% from "ranking/_trained.sql" import pair_hash %}
-- The hash of each row of `given_pairs`, in the order of its `place`.
select {{ pair_hash("given_pairs") }} as pair
from given_pairs
order by given_pairs.place

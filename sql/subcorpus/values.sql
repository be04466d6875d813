-- Each value of the field in `described`, with the size of its part. Null stands for no value.
-- Reads: described
select
    nullif(value_0, '') as value,
    count(distinct document) as documents,
    count(sentence) as sentences,
    sum(tokens)::bigint as tokens
from described
group by all
order by tokens desc, value asc

-- The size of each part, and its mean time.
-- Reads: trend_places
-- Leaves: trend_parts
create or replace temp table trend_parts as
select
    part,
    min(value) as value,
    round(sum(time * tokens) / sum(tokens), 6) as time,
    sum(tokens)::bigint as tokens
from trend_places
group by part;

select * from trend_parts
order by part

-- The sequences that occur $floor times, which are at first the single items. Gives the last of their codes.
-- A frame's slot has the code 0, and `commonest` has the codes that fill it most.
-- Reads: gram_items
-- Leaves: grams
create or replace temp table grams as
select
    [code] as codes,
    frequency,
    null::bigint as documents,
    null::bigint as fillers,
    null::integer[] as commonest
from gram_items
where frequency >= $floor;

select count(*) from grams

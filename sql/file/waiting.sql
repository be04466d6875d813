-- The rows of a table that refers to itself, numbered, until they are copied.
-- Leaves: waiting
create or replace temp table waiting as
select
    {{ columns }},
    row_number() over () as _row_to_copy
from {{ source }}

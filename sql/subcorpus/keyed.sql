{% from "subcorpus/macros.sql" import key_of %}
-- How many documents in `described` have several keys, and how many have none that a user's table lists.
-- Reads: described, user_rows
with keys as (
    select distinct
        document,
        {{ key_of(key_fields, key_fields) }} as key
    from described
)

select
    count(*) - count(distinct document) as split,
    count(*) filter (key not in (select user_rows.key from user_rows)) as lacking
from keys

{% from "subcorpus/macros.sql" import key_of %}
-- How many rows of a user's table match nothing in `described`, and the first of them.
-- Reads: described, user_rows
select
    count(*) as unmatched,
    min(user_rows.number) as first_row
from user_rows
anti join described on user_rows.key = {{ key_of(fields, key_fields) | replace("value_", "described.value_") }}

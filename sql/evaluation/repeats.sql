{% from "key.sql" import key %}
-- The entries of a labelled list that name the same candidate as an earlier one.
-- Reads: listed
select
    entry,
    first(entry) over candidate as first_entry,
    label != first(label) over candidate as opposite
from listed
window candidate as (partition by language, {{ key() }}, headword order by entry)
qualify entry != first_entry
order by entry

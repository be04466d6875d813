{% from "count/macros.sql" import selected %}
-- The document and the length of some sentences, in any order.
select
    sentence,
    document,
    tokens
from {{ corpus }}.sentences
where {{ selected(selection) }}

{% from "count/macros.sql" import selected %}
-- The words of some sentences, in the order of the text.
select word
from {{ corpus }}.tokens
where {{ selected(selection) }}
{# A plain scan keeps the stored order, but a subcorpus's join does not. #}
{% if corpus.parent_id %}order by position{% endif %}

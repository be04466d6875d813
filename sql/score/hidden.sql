{% from "score/scope.sql" import in_relations, is_frequent %}
{% from "lookup/words_macros.sql" import among %}
-- How many pairs the thresholds keep out of a list.
select count(*)
from {{ corpus }}.pairs
where
    not {{ is_frequent() }}
    and {{ in_relations(relations) }}
    {% if headwords is defined and headwords %}
    and ({{ among("base", headwords) }} or {{ among("collocate", headwords) }})
    {% endif %}

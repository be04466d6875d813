{% from "score/scope.sql" import has_name, in_relations, is_frequent %}
{% from "lookup/words_macros.sql" import among %}
-- How many pairs the thresholds keep out of a list, and how many of the rest are left out for having a name.
with listed as not materialized (
    select * from {{ corpus }}.pairs
    where
        {{ in_relations(relations) }}
        {% if headwords %}
        and ({{ among("base", headwords) }} or {{ among("collocate", headwords) }})
        {% endif %}
)

select
    (select count(*) from listed where not {{ is_frequent() }}) as rare,
    (select count(*) from listed where {{ not names }} and {{ is_frequent() }} and {{ has_name(corpus, headwords) }}) as named

{% from "lookup/cql_macros.sql" import passes %}
-- Each distinct link, with the outcome of each of a query's tests of labels.
-- Leaves: query_links
create or replace temp table query_links as
select
    link
    {% for test in tests %}
    {% if test.attribute == "deprel" %}
    , {{ passes("coalesce(deprel, '_')", test, bind(test.pattern)) }} as test_{{ loop.index0 }}
    {% endif %}
    {% endfor %}
from {{ corpus }}.links
where {{ true in on_links }}

{% from "lookup/cql_macros.sql" import passes %}
-- Each distinct link, with the outcomes of a query's tests of a token's label, place and spacing.
select
    {% for test in tests %}
    {% if test.attribute == "first" %}id = 1
    {% elif test.attribute == "glued" %}not space_after
    {% else %}{{ passes(corpus, "coalesce(deprel, '_')", test, bind) }}
    {% endif %} as test_{{ loop.index0 }},
    {% endfor %}
    link as code
from {{ corpus }}.links

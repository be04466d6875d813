{% from "lookup/cql_macros.sql" import formula, passes %}
-- The sentences that meet a query's `within`, and their number.
-- Reads: described
-- Leaves: query_within
create or replace temp table query_within as
with tested as (
    select
        {% for test in tests %}
        {{ passes(corpus, "value_" ~ places[loop.index0], test, bind) }} as test_{{ loop.index0 }},
        {% endfor %}
        sentence
    from described
)

select sentence from tested
where sentence is not null and {{ formula(within, tests) }};

select count(*) as sentences from query_within

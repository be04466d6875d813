{% from "lookup/cql_macros.sql" import formula, passes, plain %}
-- Tests each distinct word once. `meets` has a bit for each condition that a word meets, or may meet depending on
-- its token's label: a test of the label is null here.
-- Reads: query_links
-- Leaves: query_words
create or replace temp table query_words as
with tested as (
    select
        {% for test in tests %}
        {% set pattern = bind(test.pattern) %}
        {% if test.attribute == "deprel" %}
        if((select bool_or(query_links.test_{{ loop.index0 }}) from query_links), null, false)
        {% elif test.attribute == "plain" %}
        {{ plain(pattern, arabic) }} in ({{ plain("form", arabic) }}, {{ plain("lemma", arabic) }})
        {% elif test.attribute in ("surface", "joined") %}
        coalesce({{ plain("surface", arabic) }} = {{ plain(pattern, arabic) }}, false)
        {% elif test.attribute == "feats" %}
        {{ passes("coalesce(feats, '_')", test, pattern) }} or list_bool_or(
            list_transform(string_split(coalesce(feats, '_'), '|'), lambda one: {{ passes("one", test, pattern) }})
        )
        {% else %}
        {{ passes("coalesce(" ~ test.attribute ~ ", '_')", test, pattern) }}
        {% endif %} as test_{{ loop.index0 }},
        {% endfor %}
        word
    from {{ corpus }}.words
),

combined as materialized (
    select
        word,
        {% for test in tests %}
        {% if test.attribute != "deprel" and true in on_links %}test_{{ loop.index0 }},{% endif %}
        {% endfor %}
        0::bigint
        {% for condition in conditions %}
        | if(coalesce({{ formula(condition, tests) }}, true), {{ 2 ** loop.index0 }}, 0)
        {% endfor %} as meets
    from tested
)

select * from combined
where meets != 0

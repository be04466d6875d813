{% from "lookup/cql_macros.sql" import attribute, passes %}
-- Each word that passes any of a query's tests, with the outcomes of all. `columns` says what a test of `pos` reads.
-- Reads: query_spellings
with features as (
    select
        feats,
        unnest(string_split(feats, '|')) as feature
    from (select distinct coalesce(words.feats, '_') as feats from {{ corpus }}.words as words)
),

-- All of a word's features, any one, or one with any of its values: Case=Acc,Nom has Case=Nom.
readings as (
    select
        feats,
        unnest([feats, feature] || list_transform(
            regexp_extract_all(feature, '[=,]([^,]*)', 1), lambda one: split_part(feature, '=', 1) || '=' || one
        )) as reading
    from features
),

tested as (
    select
        {% for test, column in columns.items() %}
        {% if test.attribute == "alone" %}surface is null
        {% elif test.attribute == "joined" %}coalesce(surface = '', false)
        {% elif test.attribute == "surface" %}coalesce(surface != '' and {{ passes(corpus, "surface", test, bind) }}, false)
        {% elif test.attribute == "feats" %}
        coalesce(feats, '_') in (select readings.feats from readings where {{ passes(corpus, "readings.reading", test, bind) }})
        {% else %}{{ passes(corpus, attribute(corpus, column or test.attribute), test, bind) }}
        {% endif %} as test_{{ loop.index0 }},
        {% endfor %}
        word as code
    {% if plain %}from query_spellings{% else %}from {{ corpus }}.words{% endif %}

)

select
    tested.*,
    word_counts.frequency
from tested
inner join {{ corpus }}.word_counts as word_counts on tested.code = word_counts.word
where false{% for test in columns %} or tested.test_{{ loop.index0 }}{% endfor %}

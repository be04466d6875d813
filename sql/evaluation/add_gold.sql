{% from "key.sql" import KEY %}
-- Stores a gold. Candidates are numbered in sorted order, so that no result depends on the order of a file's rows.
-- Reads: new_candidates, new_sentences, new_uncovered
insert into coded.golds
values (
    $gold, $kind, $selection, $sources, $corpus, $grammars, $definitions, $column_names, $version,
    timezone('UTC', now())
);

{% set columns = range(column_names | length) %}
insert into coded.gold_candidates by name
with completed as (
    select * replace (
        {% for i in columns %}
        nullif(value_{{ i }}::double, 'nan'::double) as value_{{ i }},
        {% endfor %}
        coalesce(language, $language::varchar) as language
    )
    from new_candidates
)

select
    $gold as gold,
    row_number() over (
        order by
            language nulls first,
            {% for column in KEY %}
            {{ column }} nulls first,
            {% endfor %}
            headword nulls first,
            label,
            {% for i in columns %}
            value_{{ i }} nulls first,
            {% endfor %}
            lexical_function
    ) as candidate,
    {% if columns %}
    [{% for i in columns %}value_{{ i }}{{ ", " if not loop.last }}{% endfor %}] as column_values,
    {% endif %}
    columns(lambda name: not starts_with(name, 'value_'))
from completed;

{% if new_sentences %}
insert into coded.gold_sentences
select distinct
    $gold as gold,
    wording
from new_sentences;
{% endif %}

{% if new_uncovered %}
insert into coded.gold_uncovered by name
select
    $gold as gold,
    *
from new_uncovered;
{% endif %}

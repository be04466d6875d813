{# A relation's code holds two numbers: its family's, such as obl:*, and below it the one of its marker, such as on. #}
{% set MARKER_BITS = 32 %}

{# The code of a relation's family, which is that of the family's row without a marker. #}
{% macro family_of(relation) -%}
({{ relation }} >> {{ MARKER_BITS }} << {{ MARKER_BITS }})
{%- endmacro %}

{# A relation's number within its family. #}
{% macro marker_of(relation) -%}
({{ relation }} & {{ 2 ** MARKER_BITS - 1 }})
{%- endmacro %}

{# A word's part of speech as terms have it. UD v1 called CCONJ CONJ. #}
{% macro pos_of(upos) -%}
(case when {{ upos }} = 'CONJ' then 'CCONJ' else {{ upos }} end)
{%- endmacro %}

{# What the marginal of a pair's `end` is summed over: its family, or its relation if the marker is part of that end,
   as in "on table". Both arguments are SQL. #}
{% macro summed_over(families, relation, end) -%}
case
    {% for family in families if family.relation.marked %}
    when {{ end }} = '{{ family.relation.marked }}' and {{ family_of(relation) }} = {{ family.first }} then {{ relation }}
    {% endfor %}
    when true then {{ family_of(relation) }}
end
{%- endmacro %}

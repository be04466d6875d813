{% from "corpus/letters.sql" import fold %}
{# Text without the differences that a search ignores: letter case and, for an Arabic query, spelling. #}
{% macro loose(text, arabic, corpus=none) -%}
{% if arabic %}coded.normalise({{ text }}, true, true){% elif corpus %}{{ fold(corpus, text) }}{% else %}lower({{ text }}){% endif %}
{%- endmacro %}

{# Whether a column has one of some codes. Constants, unlike a join, let DuckDB skip whole blocks. #}
{% macro among(column, codes) -%}
{{ column }} in ({{ codes | map("int") | join(", ") or "null" }})
{%- endmacro %}

{# A text in its usual letter cases. #}
{% macro cases(text) -%}
{{ text }}, lower({{ text }}), upper({{ text }}), upper(left({{ text }}, 1)) || lower(substr({{ text }}, 2))
{%- endmacro %}

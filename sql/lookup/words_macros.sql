{% from "corpus/letters.sql" import fold %}
{# Text without the differences that a search ignores: letter case and, for an Arabic query, spelling. #}
{% macro loose(text, arabic, corpus=none) -%}
{% if arabic %}
coded.normalise({{ text }}, true, true)
{%- else %}
{{ fold(corpus, text) if corpus else "lower(" ~ text ~ ")" }}
{%- endif %}
{%- endmacro %}

{# Whether a column has one of some codes. Constants, unlike a join, let DuckDB skip whole blocks. #}
{% macro among(column, codes) -%}
{{ column }} in ({{ codes | map("int") | join(", ") or "null" }})
{%- endmacro %}

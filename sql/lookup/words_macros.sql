{% from "corpus/letters.sql" import fold %}
{# Persian's half-space is also typed as a space, or left out. #}
{% macro unspaced(text) -%}
replace(replace({{ text }}, chr(8204), ''), ' ', '')
{%- endmacro %}

{# Whether a spelling may be part of the typed $text. #}
{% macro is_piece(spelling, arabic) -%}
{% if arabic %}contains({{ unspaced("$text") }}, {{ unspaced(spelling) }}){% else %}contains($text, {{ spelling }}){% endif %}
{%- endmacro %}

{# Text without the differences that a search ignores: letter case and, for an Arabic query, spelling and spaces. #}
{% macro loose(text, arabic, corpus=none) -%}
{% if arabic %}
{{ unspaced("coded.normalise(" ~ text ~ ", true, true)") }}
{%- else %}
{{ fold(corpus, text) if corpus else "lower(" ~ text ~ ")" }}
{%- endif %}
{%- endmacro %}

{# Whether a column has one of some codes. Constants, unlike a join, let DuckDB skip whole blocks. #}
{% macro among(column, codes) -%}
{{ column }} in ({{ codes | map("int") | join(", ") or "null" }})
{%- endmacro %}

{# A key that sorts a text as a dictionary of the corpus's language would, by Unicode's CLDR. It is hexadecimal. #}
{% macro alphabetical(corpus, text) -%}
icu_sort_key({{ text }}, {{ literal(corpus.language or "und") }})
{%- endmacro %}

{# The conditions of a Scope (colloc_duck/lookup/scope.py), whose values a template is given. #}

{# Whether a pair passes the thresholds. They come after the marginals, and change no score. #}
{% macro is_frequent() -%}
(frequency >= $min_freq and documents >= $min_docs)
{%- endmacro %}

{# Whether a coded pair is in one of the relations asked for, if any were. #}
{% macro in_relations(relations, column="relation") -%}
{% if relations is none %}true{% else %}{{ column }} in (select unnest($relations::bigint[])){% endif %}
{%- endmacro %}

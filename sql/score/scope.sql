{% from "lookup/words_macros.sql" import among %}
{# The conditions of a Scope (colloc_duck/lookup/scope.py), whose values a template is given. #}

{# Whether a pair passes the thresholds. They come after the marginals, and change no score. #}
{% macro is_frequent() -%}
(frequency >= $min_freq and documents >= $min_docs)
{%- endmacro %}

{# Whether a coded pair is in one of the relations asked for, if any were. #}
{% macro in_relations(relations, column="relation") -%}
{% if relations is none %}true{% else %}{{ column }} in (select unnest($relations::bigint[])){% endif %}
{%- endmacro %}

{# Whether a term is a name. #}
{% macro is_name(corpus, term) -%}
{{ term }} in (select proper.term from {{ corpus }}.terms as proper where proper.pos = 'PROPN')
{%- endmacro %}

{# Whether a coded pair has a name, other than the headwords that were asked for. #}
{% macro has_name(corpus, headwords=none) -%}
(
    {% for end in ["base", "collocate"] %}
    {{ "or" if not loop.first }} ({{ is_name(corpus, end) }}{% if headwords %} and not {{ among(end, headwords) }}{% endif %})
    {% endfor %}
)
{%- endmacro %}

{# Lower case by the rules of a `Language`, as far as single letters go. #}
{% macro small(language, text) -%}
{% if language.capitals -%}
lower(translate({{ text }}, {{ literal(language.capitals) }}, {{ literal(language.small_letters) }}))
{%- else -%}
lower({{ text }})
{%- endif %}
{%- endmacro %}

{# The same for a text in any letter case. It is for comparing, since it has no final sigma. #}
{% macro fold(corpus, text) -%}
replace({{ small(corpus.rules, text) }}, 'ς', 'σ')
{%- endmacro %}

{# Lower case that is fit to show. #}
{% macro lowered(corpus, text, language=none) -%}
{% set letters = small(language or corpus.rules, text) -%}
if(contains({{ text }}, 'Σ'), regexp_replace({{ letters }}, '(\pL)σ(\PL|$)', '\1ς\2', 'g'), {{ letters }})
{%- endmacro %}

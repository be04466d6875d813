{% from "lexicon/_collocability.sql" import collocability, lexicon_joins %}
{% from "ranking/_pair.sql" import is_word, probability, stored_weights %}
{% macro weights(ranking, side) %}{{ identifier(side ~ " in " ~ ranking.name) }}{% endmacro %}

{# A ranking's score, on a row with the key as text and the four counts. #}
{% macro score(ranking, row) -%}
{% if ranking.is_built_in %}
({{ collocability(row) }})
{% elif ranking.is_model %}
({{ probability(row, weights(ranking, "base") ~ ".word_", weights(ranking, "collocate") ~ ".word_") }})
{% else %}
measure.{{ ranking.name }}({{ row }}.frequency, {{ row }}.base_frequency, {{ row }}.collocate_frequency, {{ row }}.sample_size)
{% endif %}
{%- endmacro %}

{# The joins that `score` needs after `from row`. Their columns have a prefix, to stay out of the caller's way. #}
{% macro score_joins(rankings, corpus, row) -%}
{% for ranking in rankings if ranking.is_built_in %}
{{ lexicon_joins(row, literal(corpus.language)) }}
{% endfor %}
{% for ranking in rankings if ranking.is_model and not ranking.is_built_in %}
{% for side in ["base", "collocate"] %}
left join (
    select columns('(.*)') as "word_\1"
    from ({{ stored_weights(ranking.name, corpus, side) }})
) as {{ weights(ranking, side) }} on {{ is_word(weights(ranking, side) ~ ".word_", side, row) }}
{% endfor %}
{% endfor %}
{%- endmacro %}

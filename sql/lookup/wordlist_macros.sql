{% from "corpus/codes.sql" import pos_of %}
{% from "corpus/letters.sql" import lowered %}
{# Each word of a corpus with its frequency, and the `item` and `pos` that it is counted under. Forms are lower-cased
and have no part of speech. `unit` is a Unit of wordlist.py. #}
{% macro items(corpus, unit) -%}
select
    words.word,
    {% if unit.by == "form" %}
    coded.normalise({{ lowered(corpus, "words.form") }}, false, {{ unit.arabic_spelling }}) as item,
    '' as pos,
    {% else %}
    coded.normalise(words.lemma, {{ unit.lowercase }}, {{ unit.arabic_spelling }}) as item,
    {{ pos_of("words.upos") }} as pos,
    {% endif %}
    words.upos,
    word_counts.frequency
from {{ corpus }}.words as words
inner join {{ corpus }}.word_counts as word_counts on words.word = word_counts.word
{% if not unit.punctuation %}
where words.upos != 'PUNCT' and (words.upos != '_' or not regexp_full_match(words.form, '\pP+'))
{% endif %}
{%- endmacro %}

{# The columns that name an item. #}
{% macro named(unit, row, name="") -%}
{{ row }}.item as {{ name or unit.by }}{% if unit.by == "lemma" %}, {{ row }}.pos as {{ name ~ "_" if name }}pos{% endif %}
{%- endmacro %}

{% macro per_million(frequency, tokens) -%}
coalesce({{ frequency }} * 1e6::double / nullif({{ tokens }}, 0), 0)
{%- endmacro %}

{% from "corpus/letters.sql" import fold, lowered %}
{# The endings of Sketch Engine's English lempos. Any other part of speech has x. #}
{% set ENDINGS = {
    "NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "j", "ADV": "a", "ADP": "i", "SCONJ": "i", "CCONJ": "c",
    "PRON": "d", "NUM": "m",
} %}

{# An attribute of a row of `words`. #}
{% macro attribute(corpus, name) -%}
{% set column = name.removesuffix("_lc").replace("lc", "form") %}
{% set value %}
{% if column == "lempos" %}
(lemma || case upos
    {% for tag, ending in ENDINGS.items() %}when '{{ tag }}' then '-{{ ending }}' {% endfor %}else '-x'
end)
{%- else %}coalesce({{ column }}, '_')
{%- endif %}
{% endset %}
{{ value if column == name else lowered(corpus, value) }}
{%- endmacro %}

{# A condition, over the columns test_0, test_1 and so on. #}
{% macro formula(condition, tests) -%}
{% if condition in tests %}test_{{ tests.index(condition) }}
{%- elif condition.operator == "not" %}(not {{ formula(condition.parts[0], tests) }})
{%- else %}({% for part in condition.parts %}{{ formula(part, tests) }}{{ " " ~ condition.operator ~ " " if not loop.last }}{% else %}true{% endfor %})
{%- endif %}
{%- endmacro %}

{# Whether a value passes a test. #}
{% macro passes(corpus, value, test, bind) -%}
{% set bare = "strip_accents" if "d" in test.flags else "" %}
{% set value, pattern = bare ~ "(" ~ value ~ ")", bare ~ "(" ~ bind(test.for_duckdb) ~ ")" %}
{% if "l" not in test.flags %}regexp_full_match({{ value }}, {{ pattern }}{{ ", 'i'" if "c" in test.flags }})
{%- if "c" in test.flags and corpus.rules.capitals %}

or regexp_full_match({{ fold(corpus, value) }}, {{ pattern }}, 'i'){% endif %}
{%- elif "c" in test.flags %}{{ fold(corpus, value) }} = {{ fold(corpus, pattern) }}
{%- else %}{{ value }} = {{ pattern }}
{%- endif %}
{%- endmacro %}

{# A typed word or a corpus's, without the differences that a plain query ignores. #}
{% macro plain(corpus, text, arabic) -%}
{% set folded = "replace(" ~ fold(corpus, text) ~ ", '’', '''')" %}
{% if arabic %}replace(coded.normalise({{ folded }}, false, true), 'ة', 'ه'){% else %}{{ folded }}{% endif %}
{%- endmacro %}

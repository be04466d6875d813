{# These macros read query_words and query_links, and `wanted` is a step of the template that calls them.
-- Reads: query_links, query_words, wanted
#}

{# A condition, over the columns test_0, test_1 and so on. #}
{% macro formula(condition, tests) -%}
{% if condition in tests %}test_{{ tests.index(condition) }}
{%- elif condition.operator == "not" %}(not {{ formula(condition.parts[0], tests) }})
{%- else %}({% for part in condition.parts %}{{ formula(part, tests) }}{{ " " ~ condition.operator ~ " " if not loop.last }}{% else %}true{% endfor %})
{%- endif %}
{%- endmacro %}

{# Whether a value passes a test, whose pattern is bound. #}
{% macro passes(value, test, pattern) -%}
{% set fold = "strip_accents" if "d" in test.flags else "" %}
{% if "l" in test.flags %}
{% set case = "lower" if "c" in test.flags else "" %}
{{ case }}({{ fold }}({{ value }})) = {{ case }}({{ fold }}({{ pattern }}))
{%- else %}
regexp_full_match({{ fold }}({{ value }}), {{ fold }}({{ pattern }}){{ ", 'i'" if "c" in test.flags }})
{%- endif %}
{%- endmacro %}

{# A typed word or a corpus's, without the differences that a plain query ignores. #}
{% macro plain(text, arabic) -%}
{% from "lookup/words_macros.sql" import loose %}
replace({{ loose(text, arabic) }}, '’', '''')
{%- endmacro %}

{# The tokens that may meet any of the numbered conditions. Each has `meets`, with a bit for each one that it does.
If `wanted`, only the tokens that the table `wanted` asks for, with its columns. #}
{% macro tokens_meeting(corpus, numbers, conditions, tests, on_links, wanted=false) -%}
{% set linked = [] %}
{% for number in numbers if on_links[number] %}{{ linked.append(number) or "" }}{% endfor %}
{% set settled = wanted and numbers | length == 1 and not linked %}
select
    {{ "wanted.*" if wanted else "tokens.position, tokens.sentence" }},
    {{ bits(numbers) if settled else "query_words.meets" }}
    {% for number in linked %} - if({{ formula(conditions[number], tests) }}, 0, query_words.meets & {{ 2 ** number }}){% endfor %} as meets
{% if wanted %}
-- With an inner join on words here, DuckDB would take a few common words for a few tokens, and hash those.
from (
    select * from {{ corpus }}.tokens
    where word in (select fit.word from query_words as fit where fit.meets & {{ bits(numbers) }} != 0)
) as tokens
inner join wanted on tokens.position = wanted.position + wanted.step and tokens.sentence = wanted.sentence
{% if not settled %}left join query_words on tokens.word = query_words.word{% endif %}

{% if linked %}left join query_links on tokens.link = query_links.link{% endif %}
{% else %}
from {{ corpus }}.tokens as tokens
inner join query_words on tokens.word = query_words.word and query_words.meets & {{ bits(numbers) }} != 0
{% if linked %}inner join query_links on tokens.link = query_links.link{% endif %}
{% endif %}
{%- endmacro %}

{# The number that has these bits set. #}
{% macro bits(numbers, shift=0) -%}
{% set total = namespace(value=0) %}
{% for number in numbers | unique %}{% set total.value = total.value + 2 ** (number + shift) %}{% endfor %}
{{ total.value }}
{%- endmacro %}

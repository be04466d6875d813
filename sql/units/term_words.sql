{% from "corpus/letters.sql" import fold %}
{% from "lookup/wordlist_macros.sql" import per_million %}
{% macro folded(text) %}coded.normalise({{ fold(corpus, text) }}, false, {{ unit.arabic_spelling }}){% endmacro %}
{% macro counted(each) -%}
select
    words.word,
    words.upos,
    {{ folded("words.form") }} as form,
    {{ folded("words.lemma") }} as lemma,
    word_counts.frequency
from {{ each }}.words as words
inner join {{ each }}.word_counts as word_counts on words.word = word_counts.word
{%- endmacro %}
-- Each word: the `item` that it is counted under, its two letters in a shape, its lemma's frequency, and its keyness.
-- Leaves: term_words
create or replace temp table term_words as
with summed as (
    select
        *,
        sum(frequency) over (partition by form) as form_frequency,
        sum(frequency) over (partition by lemma) as lemma_frequency,
        sum(frequency) over (partition by form, lemma) as reading_frequency
    from ({{ counted(corpus) }})
),

own as (
    select
        *,
        {% if unit.by == "form" %}
        form as item
        {% else %}
        -- A form has its commonest lemma everywhere, or one wording would be listed twice.
        first(lemma) over (partition by form order by reading_frequency desc, lemma asc) as item
        {% endif %}
    from summed
){% for by in ["form", "lemma"] if reference %},

other_{{ by }}s as (
    select
        {{ by }},
        sum(frequency) as frequency
    from ({{ counted(reference) }})
    group by all
){% endfor %}

select
    own.word,
    (dense_rank() over (order by own.item))::integer as item,
    sum(own.frequency) over (partition by own.item) >= $min_freq as is_common,
    case
        when regexp_full_match(own.form, '[-‐‑]') then '-'
        -- Whatever its tag, a word without a letter or a digit is no part of a term.
        when not regexp_matches(own.form, '[\pL\pN]') then '.'
        {% for tag, letter in tags.items() %}
        when own.upos = '{{ tag }}' then '{{ letter }}'
        {% endfor %}
        else '_'
    end || coalesce(
        {% for column in ["lemma", "form"] %}
        {% for lemma, letter in lemmas.items() %}
        if(own.{{ column }} = {{ folded(bind(lemma)) }}, '{{ letter }}', null),
        {% endfor %}
        {% endfor %}
        '_'
    ) as letters,
    own.lemma,
    own.lemma_frequency::bigint as frequency,
    {% if reference %}
    -- Parsers differ in their lemmas, so the reference is asked for the form too.
    greatest(
        coalesce(other_forms.frequency, 0){% if rest %} - own.form_frequency{% endif %},
        coalesce(other_lemmas.frequency, 0){% if rest %} - own.lemma_frequency{% endif %}

    ) as reference_frequency,
    -- The log of Kilgarriff's (2009) ratio. Adding 5 a million makes all rare words alike, in a reference of any size.
    ln({{ per_million("own.lemma_frequency", corpus.tokens) }} + 1)
    - ln({{ per_million("reference_frequency", reference_size) }} + 5) as keyness
    {% else %}
    0 as keyness
    {% endif %}
from own
{% for by in ["form", "lemma"] if reference %}
left join other_{{ by }}s on own.{{ by }} = other_{{ by }}s.{{ by }}
{% endfor %}

{% from "corpus/codes.sql" import pos_of %}
{% macro normalised(lemma) -%}
coded.normalise({{ lemma }}, {{ grammar.lowercase }}, {{ grammar.arabic_spelling }})
{%- endmacro %}
{% macro listed(lemmas) -%}
lower(lemma) in (select lower({{ normalised("given") }}) from unnest({{ bind(lemmas) }}) as listed (given))
{%- endmacro %}
-- Tests a grammar's conditions on each distinct word, once. `meets` has a bit for each condition that holds.
-- Leaves: spelled
create or replace temp table spelled as
with normalised as (
    select
        word,
        xpos,
        feats,
        {{ normalised("lemma") }} as lemma,
        {{ pos_of("upos") }} as pos
    from {{ corpus }}.words
),

tested as (
    select
        word,
        lemma,
        pos,
        0::bigint
        {% for condition, bit in grammar.bits.items() %}
        | if(
            true
            {% if condition.upos %} and list_contains({{ bind(condition.upos) }}, pos){% endif %}
            {% if condition.not_upos %} and not list_contains({{ bind(condition.not_upos) }}, pos){% endif %}
            {% if condition.xpos %} and regexp_full_match(xpos, {{ bind(condition.xpos) }}){% endif %}
            {% if condition.lemma_regex %} and regexp_full_match(lemma, {{ bind(condition.lemma_regex) }}){% endif %}
            {% if condition.lemma %} and {{ listed(condition.lemma) }}{% endif %}
            {% if condition.not_lemma %} and not {{ listed(condition.not_lemma) }}{% endif %}
            {% for pattern, is_wanted in condition.feature_patterns %}
            and {{ "not" if not is_wanted }} regexp_matches(coalesce(feats, ''), {{ bind(pattern) }}, 'i')
            {% endfor %}
            and true, {{ bit }}, 0
        )
        {% endfor %} as meets
    from normalised
)

select * from tested
where meets != 0

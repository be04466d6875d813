{% from "corpus/codes.sql" import pos_of %}
{% macro normalised(lemma) -%}
coded.normalise({{ lemma }}, {{ grammar.lowercase }}, {{ grammar.arabic_spelling }})
{%- endmacro %}
{% set needs_listing = grammar.bits.items() | selectattr("0.lemma") | sum(attribute="1") %}
-- Tests a grammar's conditions on each distinct word, once. `meets` has a bit for each condition that holds.
-- Leaves: spelled
create or replace temp table spelled as
with tagged as materialized (
    select
        *,
        {{ pos_of("upos") }} as pos,
        0::bigint
        {% for condition, bit in grammar.bits.items() %}
        | if(
            true
            {% if condition.upos %} and list_contains({{ bind(condition.upos) }}, pos){% endif %}
            {% if condition.not_upos %} and not list_contains({{ bind(condition.not_upos) }}, pos){% endif %}
            {% if condition.xpos %} and regexp_full_match(xpos, {{ bind(condition.xpos) }}){% endif %}
            {% for pattern, is_wanted in condition.feature_patterns %}
            and {{ "not" if not is_wanted }} regexp_matches(coalesce(feats, ''), {{ bind(pattern) }}, 'i')
            {% endfor %}
            and true, {{ bit }}, 0
        )
        {% endfor %} as meets
    from (select distinct upos, xpos, feats from {{ corpus }}.words)
),

-- The conditions that name each lemma as one that they want, or as one that they do not.
listed as materialized (
    select
        lower({{ normalised("given") }}) as lemma,
        bit_or(wanted) as wanted,
        bit_or(unwanted) as unwanted
    from (
        select '' as given, 0::bigint as wanted, 0::bigint as unwanted
        {% for condition, bit in grammar.bits.items() %}
        {% if condition.lemma %}union all select unnest({{ bind(condition.lemma) }}), {{ bit }}, 0{% endif %}

        {% if condition.not_lemma %}union all select unnest({{ bind(condition.not_lemma) }}), 0, {{ bit }}{% endif %}

        {% endfor %}
    )
    group by all
),

normalised as (
    select * replace ({{ normalised("lemma") }} as lemma) from {{ corpus }}.words
),

tested as (
    select
        normalised.word,
        normalised.lemma,
        tagged.pos,
        tagged.meets & ({{ -1 - needs_listing }} | coalesce(listed.wanted, 0)) & xor(-1, coalesce(listed.unwanted, 0))
        {% for condition, bit in grammar.bits.items() if condition.lemma_regex %}
        & if(regexp_full_match(normalised.lemma, {{ bind(condition.lemma_regex) }}), -1, {{ -1 - bit }})
        {% endfor %} as meets
    from normalised
    inner join tagged
        on
            normalised.upos = tagged.upos
            and normalised.xpos is not distinct from tagged.xpos and normalised.feats is not distinct from tagged.feats
    left join listed on lower(normalised.lemma) = listed.lemma
)

select * from tested
where meets != 0

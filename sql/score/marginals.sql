{% from "corpus/codes.sql" import pos_of %}
{# A corpus's coded pairs under one kind of marginals. Every kind gives a valid 2×2 table. #}
{% macro pairs_with(corpus, marginals) -%}
{% if marginals == "relation" %}
select * from {{ corpus }}.pairs
{% else %}
with placed as not materialized (
    select
        pairs.*,
        relations.grammar_id
    from {{ corpus }}.pairs as pairs
    inner join {{ corpus }}.relations as relations on pairs.relation = relations.relation
),

{% if marginals == "all-relations" %}
-- Sketch Engine (Rychlý 2008): the collocate at either end of any relation in the grammar.
totals as (
    select
        grammar_id,
        term,
        sum(frequency)::bigint as frequency
    from (
        select grammar_id, collocate as term, frequency from placed
        union all
        select grammar_id, base as term, frequency from placed
        where base != collocate
    )
    group by all
),

sizes as (
    select
        grammar_id,
        sum(frequency)::bigint as sample_size
    from placed
    group by all
),
{% else %}
-- Plain word frequencies, out of all tokens.
totals as (
    select
        grammars.grammar_id,
        terms.term,
        sum(word_counts.frequency)::bigint as frequency
    from {{ corpus }}.words as words
    inner join {{ corpus }}.word_counts as word_counts on words.word = word_counts.word
    inner join coded.grammars as grammars on grammars.corpus_id = {{ corpus.owner_id }}
    inner join {{ corpus }}.terms as terms
        on
            terms.lemma = coded.normalise(words.lemma, grammars.lowercase, grammars.arabic_spelling)
            and terms.pos = {{ pos_of("words.upos") }}
    group by all
    union all
    select
        grammar_id,
        term,
        count(*) as frequency
    from {{ corpus }}.phrasal_verbs
    group by all
),

sizes as (
    select distinct
        grammar_id,
        {{ corpus.tokens }}::bigint as sample_size
    from {{ corpus }}.relations
),
{% endif %}

summed as (
    select grammar_id, term, sum(frequency)::bigint as frequency from totals
    group by all
),

widened as (
    select placed.* replace (
        {% if marginals == "corpus" %}greatest(bases.frequency, placed.frequency) as base_frequency,{% endif %}
        greatest(collocates.frequency, placed.frequency) as collocate_frequency,
        sizes.sample_size as sample_size
    )
    from placed
    inner join sizes on placed.grammar_id = sizes.grammar_id
    left join summed as bases on placed.grammar_id = bases.grammar_id and placed.base = bases.term
    left join summed as collocates on placed.grammar_id = collocates.grammar_id and placed.collocate = collocates.term
)

select * exclude (grammar_id) replace (
    greatest(sample_size, base_frequency + collocate_frequency - frequency) as sample_size
)
from widened
{% endif %}
{%- endmacro %}

{# Coded pairs with their key as text. #}
{% macro decoded(corpus, pairs) -%}
select
    {{ literal(corpus.name) }} as corpus,
    relations.name as relation,
    bases.lemma as base,
    bases.pos as base_pos,
    collocates.lemma as collocate,
    collocates.pos as collocate_pos,
    pairs.* exclude (relation, base, collocate)
from {{ pairs }} as pairs
inner join {{ corpus }}.relations as relations on pairs.relation = relations.relation
inner join {{ corpus }}.terms as bases on pairs.base = bases.term
inner join {{ corpus }}.terms as collocates on pairs.collocate = collocates.term
{%- endmacro %}

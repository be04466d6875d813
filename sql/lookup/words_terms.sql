{% from "corpus/codes.sql" import pos_of %}
{% from "lookup/words_macros.sql" import cases, loose %}
{% macro key(text) %}{{ text if exact else loose(text, arabic, corpus) }}{% endmacro %}
{# Constants are tested as the column is read, which is far quicker than a join. #}
{% set spellings %}
{% if exact and words | length == 1 %}{{ cases(bind(words[0])) }}{% else %}select typed.spelling from typed{% endif %}
{% endset %}
-- The terms that typed words may stand for, with the `tokens` that have the word as their form or lemma. An `exact`
-- search tries only the usual letter cases. Lemmas of one `spelling` are one word.
with typed as (
    select distinct
        word,
        {% if exact %}unnest([{{ cases("word") }}]){% else %}{{ key("word") }}{% endif %} as spelling
    from unnest($words::varchar[]) as given (word)
),

matching as materialized (
    select word, lemma, upos, {{ key("form") }} as spelling from {{ corpus }}.words
    where {{ key("form") }} in ({{ spellings }})
    union
    select word, lemma, upos, {{ key("lemma") }} as spelling from {{ corpus }}.words
    where {{ key("lemma") }} in ({{ spellings }})
),

counted as (
    select
        typed.word,
        matching.lemma,
        {{ pos_of("matching.upos") }} as pos,
        matching.word as code,
        word_counts.frequency
    from matching
    inner join typed on matching.spelling = typed.spelling
    inner join {{ corpus }}.word_counts as word_counts on matching.word = word_counts.word
    group by all
),

lemmas as materialized (
    select
        counted.word,
        coded.normalise(counted.lemma, grammars.lowercase, grammars.arabic_spelling) as lemma,
        counted.pos,
        sum(counted.frequency) as tokens
    from counted
    inner join (
        select distinct lowercase, arabic_spelling from coded.grammars
        where corpus_id = {{ corpus.owner_id }}
    ) as grammars on true
    group by all
),

-- A tagger may take a noun for a name: government, Government.
sought as (
    select * from lemmas
    union all
    select
        word,
        unnest([{{ cases("lemma") }}]) as lemma,
        if(pos = 'NOUN', 'PROPN', 'NOUN') as pos,
        0 as tokens
    from lemmas
    where pos in ('NOUN', 'PROPN')
),

found as (
    select
        sought.word,
        terms.*,
        sought.tokens
    from {{ corpus }}.terms as terms
    inner join sought on terms.lemma = sought.lemma and terms.pos = sought.pos
    union all
    -- No token has a lemma such as "give up".
    select
        typed.word,
        terms.*,
        null as tokens
    from {{ corpus }}.terms as terms
    inner join typed on {{ key("terms.lemma") }} = typed.spelling
    where {{ key("terms.lemma") }} in ({{ spellings }})
)

select
    word,
    term,
    lemma,
    pos,
    {{ loose("lemma", arabic, corpus) }} as spelling,
    {{ loose("lemma", arabic, corpus) }} = {{ loose("word", arabic, corpus) }} as is_as_typed,
    max(tokens)::bigint as tokens
from found
group by all

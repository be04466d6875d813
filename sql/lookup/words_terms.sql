{% from "corpus/codes.sql" import pos_of %}
{% from "lookup/wording_macros.sql" import rewritten with context %}
{% from "lookup/words_macros.sql" import loose %}
{% set stems = corpus.rules.citation.get("stems") %}
{% macro key(text) %}{{ text if exact else loose(text, arabic, corpus) }}{% endmacro %}
{% macro cases(text) -%}
unnest([{{ text }}, lower({{ text }}), upper({{ text }}), upper({{ text }}[1]) || lower({{ text }}[2:])])
{%- endmacro %}
-- The terms that typed words may stand for, with the number of `tokens` that have the word as their form. An `exact`
-- search tries only the usual letter cases. Lemmas of one `spelling` are one word.
with typed as (
    select distinct
        word,
        {% if exact %}unnest([word, lower(word)]){% else %}{{ key("word") }}{% endif %} as spelling
    from unnest($words::varchar[]) as given (word)
),

matching as materialized (
    select
        typed.word as typed_word,
        words.word,
        words.lemma,
        {{ pos_of("words.upos") }} as pos
    from {{ corpus }}.words as words
    inner join typed on {{ key("words.form") }} = typed.spelling
    {# A constant is tested as the column is read, which is far quicker than a join. #}
    {% if exact and words | length == 1 and words[0] == words[0] | lower %}
    where words.form = {{ bind(words[0]) }}
    {% endif %}
),

lemmas as materialized (
    select
        matching.typed_word as word,
        coded.normalise(matching.lemma, grammars.lowercase, grammars.arabic_spelling) as lemma,
        matching.pos,
        sum(word_counts.frequency) as tokens
    from matching
    inner join {{ corpus }}.word_counts as word_counts on matching.word = word_counts.word
    cross join (
        select distinct lowercase, arabic_spelling from coded.grammars
        where corpus_id = {{ corpus.owner_id }}
    ) as grammars
    group by all
),

sought as (
    select word, lemma, pos, tokens from lemmas
    union all
    -- A tagger may take a noun for a name: government, Government.
    select word, {{ cases("lemma") }} as lemma, if(pos = 'NOUN', 'PROPN', 'NOUN') as pos, 0 as tokens from lemmas
    where pos in ('NOUN', 'PROPN')
    {% if stems %}
    union all
    select word, {{ rewritten("lower(word)", stems) }} as lemma, 'VERB' as pos, null as tokens from typed
    {% endif %}
    union all
    select word, {{ cases("word") }} as lemma, null as pos, null as tokens from typed
)

select
    sought.word,
    terms.*,
    {{ loose("terms.lemma", arabic, corpus) }} as spelling,
    spelling = {{ loose("sought.word", arabic, corpus) }} as is_as_typed,
    max(sought.tokens)::bigint as tokens
from {{ corpus }}.terms as terms
inner join sought on {{ key("terms.lemma") }} = {{ key("sought.lemma") }} and coalesce(terms.pos = sought.pos, true)
group by all

{% from "corpus/text.sql" import printed %}
{% from "lookup/example_quality.sql" import word_traits %}
-- Each distinct word of the sampled sentences, with what it does to an example's quality.
-- Reads: sampled_tokens
-- Leaves: sampled_words
create or replace temp table sampled_words as
with used as (
    select * from {{ corpus }}.words
    where word in (select sampled_tokens.word from sampled_tokens)
),

counts as (
    select * from {{ corpus }}.word_counts
    where word in (select sampled_tokens.word from sampled_tokens)
)

select
    used.word,
    {{ printed("used") }} as printed,
    {{ word_traits(corpus) }},
    (hash(if(used.upos = 'NUM', '0', lower(used.lemma))) % 126)::integer as bucket
from used
inner join counts on used.word = counts.word

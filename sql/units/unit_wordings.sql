{% from "corpus/letters.sql" import lowered %}
{% from "corpus/printing.sql" import printed_words, wording %}
{% from "lookup/examples_macros.sql" import tokens_in %}
-- Each unit as it is written: its words and the function words that bind them, with an ellipsis for any others.
-- Its occurrences vote, and each inflected word or word left out halves a vote.
-- Reads: sampled
with near as materialized (
    select
        sampled.pair,
        sampled.marked as members,
        sampled.marked[1] as first_id,
        sampled.marked[-1] as last_id,
        tokens.*
    from sampled
    inner join ({{ tokens_in(corpus, "sampled") }}) as tokens on sampled.sentence = tokens.sentence
    where tokens.id between sampled.marked[1] - 1 and sampled.marked[-1] + 1
),

needed as (
    select * from {{ corpus }}.words
    where word in (select near.word from near)
),

spanned as (
    select
        near.*,
        needed.lemma,
        needed.upos,
        needed.surface,
        -- Such a word may owe its capital to its place.
        if(regexp_matches(needed.lemma, '^\p{Ll}'), {{ lowered(corpus, "needed.form") }}, needed.form) as form,
        list(near.id) filter (
            list_contains(near.members, near.id) or (
                near.id between near.first_id and near.last_id
                and (needed.upos in ('ADP', 'AUX', 'CCONJ', 'DET', 'PART', 'SCONJ') or needed.form = '-')
                and coalesce(list_contains(near.members, near.head), true)
            )
        ) over (partition by near.pair, near.sentence, near.members) as marked,
        near.last_id - near.first_id + 1 - len(marked) as left_out,
        left_out > 0 as is_gapped
    from near
    inner join needed on near.word = needed.word
),

written as (
    select
        pair,
        {{ wording() }} as wording,
        pow(2, 20 - least(left_out, 8) - count(*) filter (form != lemma and list_contains(members, id))) as vote
    from ({{ printed_words("spanned", "pair, sentence, members") }})
    group by pair, sentence, members, left_out
)

select distinct on (pair)
    pair,
    wording
from written
group by pair, wording
order by pair asc, sum(vote) desc, wording asc

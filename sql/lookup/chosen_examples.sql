{% from "lookup/example_quality.sql" import quality, sentence_traits %}
-- The $top best dictionary examples among each pair's sampled sentences, without near-duplicates.
-- Reads: sampled, sampled_tokens, sampled_words
-- Leaves: chosen_examples
create or replace temp table chosen_examples as
with described as (
    select
        tokens.sentence,
        {{ sentence_traits() }},
        -- The set of its lemmas as 126 bits, which compare far quicker than lists.
        bit_or(if(words.is_word and words.bucket < 63, 1::bigint << (words.bucket % 63), 0)) as low_bits,
        bit_or(if(words.is_word and words.bucket >= 63, 1::bigint << (words.bucket % 63), 0)) as high_bits
    from sampled_tokens as tokens
    inner join sampled_words as words on tokens.word = words.word
    group by tokens.sentence
),

rated as (
    select
        sampled.*,
        described.low_bits,
        described.high_bits,
        {{ quality() }} as quality
    from sampled
    inner join described on sampled.sentence = described.sentence
),

unrepeated as (
    select * from rated
    qualify
        row_number() over (partition by pair, low_bits, high_bits order by quality desc, sentence asc, marked asc) = 1
),

shortlist as materialized (
    select
        *,
        row_number() over (partition by pair order by quality desc, sentence asc) as place
    from unrepeated
    qualify place <= 4 * $top + 10
),

-- A near-duplicate shares 70% of the lemmas that it and a better sentence have between them.
varied as (
    select shortlist.* from shortlist
    anti join shortlist as better
        on
            shortlist.pair = better.pair
            and shortlist.place > better.place
            and bit_count(shortlist.low_bits & better.low_bits) + bit_count(shortlist.high_bits & better.high_bits)
            >= 0.7 * (
                bit_count(shortlist.low_bits | better.low_bits) + bit_count(shortlist.high_bits | better.high_bits)
            )
)

select
    pair,
    sentence,
    marked,
    quality,
    row_number() over (partition by pair order by place) as rank
from varied
qualify rank <= $top

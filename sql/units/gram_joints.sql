{% from "corpus/text.sql" import opens_token %}
-- The pairs of items that are mostly written as one word: as `surface` (du), or else without a space (don't).
-- Spelling is judged on the corpus's first tokens.
-- Reads: gram_items
-- Leaves: gram_joints
create or replace temp table gram_joints as
with opening as (
    select
        tokens.position,
        tokens.sentence,
        items.code,
        words.surface,
        links.space_after,
        {{ opens_token("words") }} as opens
    from {{ corpus }}.tokens as tokens
    inner join (select code, unnest(words) as word from gram_items) as items on tokens.word = items.word
    inner join {{ corpus }}.words as words on tokens.word = words.word
    inner join {{ corpus }}.links as links on tokens.link = links.link
    where tokens.position < $until
),

spellings as (
    select
        firsts.code as first_code,
        seconds.code as second_code,
        if(seconds.opens, null, coded.normalise(firsts.surface, true, false)) as surface,
        -- Of a token with three words or more, no two make a word.
        firsts.opens and if(
            seconds.opens, firsts.surface is null and seconds.surface is null and not firsts.space_after,
            thirds.position is null
        ) as is_joined,
        count(*) as frequency
    from opening as firsts
    inner join opening as seconds on firsts.position + 1 = seconds.position and firsts.sentence = seconds.sentence
    left join (select position from opening where not opens) as thirds on firsts.position + 2 = thirds.position
    group by all
)

select
    first_code,
    second_code,
    arg_max(surface, (frequency, surface)) filter (is_joined) as surface
from spellings
group by all
having 2 * sum(frequency) filter (is_joined) > sum(frequency)

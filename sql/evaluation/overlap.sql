{% from "evaluation/macros.sql" import checksum %}
-- The corpus's sentences that have the same words as one of the gold's, wherever the two split them.
-- Leaves: overlap
create or replace temp table overlap as
with gold_wordings as (
    select wording from coded.gold_sentences
    where gold = $gold
),

letters as (
    select
        word,
        replace(form, ' ', '') as form
    from {{ corpus }}.words
),

checksums as materialized (
    select
        word,
        {{ checksum("form") }} as checksum
    from letters
),

-- A sum over letters needs no order, so it is quick, and leaves few sentences to spell out.
likely as (
    select tokens.sentence
    from {{ corpus }}.tokens as tokens
    inner join checksums on tokens.word = checksums.word
    group by tokens.sentence
    having sum(checksums.checksum) in (select {{ checksum("gold_wordings.wording") }} from gold_wordings)
)

select tokens.sentence
from {{ corpus }}.tokens as tokens
inner join likely on tokens.sentence = likely.sentence
inner join letters on tokens.word = letters.word
group by tokens.sentence
having string_agg(letters.form, '' order by tokens.position) in (select gold_wordings.wording from gold_wordings)

{% from "corpus/printing.sql" import gapped_from, printed_words, wording %}
{% from "lookup/examples_macros.sql" import tokens_in %}
-- The commonest wording of each pair among its sampled occurrences: the text from one of its words to the other.
-- Reads: sampled
with near as materialized (
    {{ tokens_in(corpus, "sampled") }}
),

-- The preposition of a pair that has one belongs to it, wherever it stands: "at the time I realised".
prepositions as (
    select
        sentence,
        head,
        list(id) as ids
    from near
    where deprel = 'case' and sentence in (select sampled.sentence from sampled where sampled.governed_id is not null)
    group by all
),

widened as (
    select sampled.* replace (list_sort(list_distinct(list_concat(sampled.marked, prepositions.ids))) as marked)
    from sampled
    left join prepositions
        on sampled.sentence = prepositions.sentence and sampled.governed_id = prepositions.head
),

spans as (
    select
        *,
        marked[1] as first_id,
        marked[-1] as last_id,
        marked[-1] - marked[1] >= {{ gapped_from }} as is_gapped,
        row_number() over () as occurrence
    from widened
),

spanned as materialized (
    select
        spans.*,
        tokens.word,
        tokens.id,
        tokens.space_after
    from near as tokens
    inner join spans on tokens.sentence = spans.sentence and tokens.id between spans.first_id - 1 and spans.last_id + 1
    where not spans.is_gapped or list_contains(spans.marked, tokens.id)
),

needed as (
    select * from {{ corpus }}.words
    where word in (select spanned.word from spanned)
),

used as (
    select
        spanned.*,
        words.form,
        words.lemma,
        words.upos,
        words.surface
    from spanned
    inner join needed as words on spanned.word = words.word
),

printed as (
    {{ printed_words("used", "occurrence") }}
),

worded as (
    select
        pair,
        is_gapped,
        last_id - first_id as width,
        count(*) filter (lower(text) != lower(lemma)) as inflections,
        {{ wording("if(lemma = lower(lemma), lower(text), text)") }} as wording
    from printed
    group by pair, occurrence, is_gapped, width
),

counted as (
    select
        pair,
        wording,
        (bool_and(is_gapped), -count(*), min(width), min(inflections), wording) as preference
    from worded
    group by pair, wording
),

commonest as (
    select
        pair,
        arg_min(wording, preference) as wording
    from counted
    group by pair
)

select commonest.wording
from range($first, $first + $count) as asked (pair)
left join commonest on asked.pair = commonest.pair
order by asked.pair

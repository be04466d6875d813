{% from "corpus/text.sql" import running_text %}
-- The chosen examples with their sources, cut into segments of which every second one is a word of the pair.
-- Reads: chosen_examples, sampled_tokens, sampled_words
with pieces as (
    select
        chosen.*,
        tokens.id,
        tokens.space_after,
        words.printed,
        -- A multiword token is printed on its first word, which then takes the mark.
        max(tokens.id) filter (words.printed != '') over (
            partition by chosen.pair, chosen.rank order by tokens.id
        ) as carrier
    from chosen_examples as chosen
    inner join sampled_tokens as tokens on chosen.sentence = tokens.sentence
    inner join sampled_words as words on tokens.word = words.word
),

-- No word has a tab in it.
marked as (
    select
        *,
        if(
            printed != '' and bool_or(list_contains(marked, id)) over (partition by pair, rank, carrier),
            chr(9) || printed || chr(9),
            printed
        ) as text
    from pieces
),

cut as (
    select
        pair,
        rank,
        sentence,
        quality,
        string_split({{ running_text("text", "space_after", "id") }}, chr(9)) as segments
    from marked
    group by pair, rank, sentence, quality
),

cited as (
    select
        sentence,
        document,
        comments
    from {{ corpus }}.sentences
    where sentence in (select chosen.sentence from chosen_examples as chosen)
)

select
    cut.pair,
    cut.rank,
    cut.segments,
    cut.quality,
    sources.name as source,
    coded.doc_id(documents.comments) as doc_id,
    coded.sent_id(cited.comments) as sent_id,
    cut.sentence
from cut
inner join cited on cut.sentence = cited.sentence
inner join {{ corpus }}.documents as documents on cited.document = documents.document
inner join coded.sources as sources on documents.source = sources.source and sources.corpus_id = {{ corpus.owner_id }}
order by cut.pair, cut.rank

{% from "count/macros.sql" import selected %}
{% from "score/dispersion.sql" import excess %}
-- The documents that each item occurs in, in a slice, and their part of its DP. Those that may go on in another slice
-- are named, not counted.
-- Reads: item_documents, listed_items
insert into item_documents
with sliced as (
    select
        sentence,
        document
    from {{ corpus }}.sentences
    where {{ selected(selection) }}
),

listed_words as (
    select
        unnest(words) as word,
        rank
    from listed_items
),

edges as (
    select
        min(document) as first_document,
        max(document) as last_document
    from sliced
),

found as (
    select
        listed_words.rank,
        sliced.document,
        count(*) as frequency
    from {{ corpus }}.tokens as tokens
    inner join listed_words on tokens.word = listed_words.word
    inner join sliced on tokens.sentence = sliced.sentence
    where {{ selected(selection, "tokens.sentence") }}
    group by all
)

select
    found.rank,
    count(*) as documents,
    if(found.document in (edges.first_document, edges.last_document), found.document, null) as open_document,
    sum(found.frequency) as frequency,
    sum({{ excess("found.frequency", "listed_items.frequency", "documents.tokens", corpus.tokens) }}) as dp
from found
inner join listed_items on found.rank = listed_items.rank
inner join {{ corpus }}.documents as documents on found.document = documents.document
cross join edges
group by all

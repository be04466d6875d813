{% from "count/macros.sql" import selected %}
-- The documents that each item occurs in, in a slice. Those that may go on in another slice are named, not counted.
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
    select distinct
        listed_words.rank,
        sliced.document
    from {{ corpus }}.tokens as tokens
    inner join listed_words on tokens.word = listed_words.word
    inner join sliced on tokens.sentence = sliced.sentence
    where {{ selected(selection, "tokens.sentence") }}
)

select
    found.rank,
    count(*) as documents,
    if(found.document in (edges.first_document, edges.last_document), found.document, null) as open_document
from found, edges
group by all

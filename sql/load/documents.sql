-- A file is a document of its own, unless a document that it marks has taken over its number.
-- Reads: new_documents
insert into {{ corpus }}.documents
with sizes as (
    select
        document,
        min(sentence) as first_sentence,
        count(*) as sentences,
        sum(tokens) as tokens
    from {{ corpus }}.sentences
    where sentence >= $first
    group by all
)

select
    new_documents.document,
    new_documents.source,
    sizes.first_sentence,
    coalesce(sizes.sentences, 0) as sentences,
    coalesce(sizes.tokens, 0) as tokens,
    new_documents.comments
from new_documents
left join sizes on new_documents.document = sizes.document
where
    not new_documents.implicit
    or new_documents.document not in (select marked.document from new_documents as marked where not marked.implicit)
order by new_documents.document

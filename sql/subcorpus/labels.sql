-- What each document goes by.
select
    coded.doc_id(documents.comments) as doc_id,
    parse_filename(sources.name) as file,
    sources.name as source
from {{ corpus }}.documents as documents
inner join coded.sources as sources on documents.source = sources.source and sources.corpus_id = {{ corpus.owner_id }}

-- What a corpus's subcorpora take from it besides its text. While that stays the same for the documents up to
-- $last_document, what was selected from them stays right.
select
    language,
    sentence_fields,
    (
        select bit_xor(md5_number(sources.source || ' ' || sources.name))
        from coded.sources as sources
        where
            sources.corpus_id = {{ corpus.id }}
            and sources.source in (
                select documents.source from {{ corpus }}.documents as documents
                where documents.document <= $last_document
            )
    ) as source_names
from coded.corpora
where corpus_id = {{ corpus.id }}

-- One of $sources whose sentences were not kept, if any, and whether another source has been counted, which is so for
-- those before sentence $first and those without tokens.
with documents as (
    select
        source,
        source in (select unnest($sources)) as is_leaving,
        document not in (select kept.document from {{ corpus }}.sentences as kept) as is_bare,
        first_sentence < $first as is_counted
    from {{ corpus }}.documents
    where sentences > 0
)

select
    min(sources.name) filter (documents.is_leaving and documents.is_bare) as lacking,
    coalesce(bool_or(not documents.is_leaving and (documents.is_counted or documents.is_bare)), false) as any_stays
from documents
inner join coded.sources as sources on documents.source = sources.source and sources.corpus_id = {{ corpus.id }}

-- The documents that a shard shares with the shard before it or after it, their sentences here, and whether
-- those are all that it has.
select
    document,
    min(sentence) as first_sentence,
    max(sentence) as last_sentence,
    count(*) = (select count(every.sentence) from {{ corpus }}.sentences as every) as is_all
from {{ corpus }}.sentences
where
    ($opens and document = 0)
    or ($ends and document = (select coalesce(max(documents.document), 0) from {{ corpus }}.documents as documents))
group by document

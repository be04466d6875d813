-- The sentences of $sources.
-- Leaves: leaving
create or replace temp table leaving as
select sentences.sentence
from {{ corpus }}.sentences as sentences
inner join {{ corpus }}.documents as documents on sentences.document = documents.document
where documents.source in (select unnest($sources))

-- A file is a document of its own, unless a document that it marks has taken over its number.
-- Reads: arriving
insert into {{ corpus }}.documents
select
    document,
    source,
    if(sentences > 0, first_sentence, null) as first_sentence,
    sentences,
    tokens,
    comments
from arriving
where is_kept

-- One row for each file in a corpus. Files with the same content as one of these are in source_copies.
-- path: Where the file lies, from the warehouse's folder; null for a pipe.
-- digest: The XXH3-128 hash of its decompressed content.
-- options: The reading options, as JSON.
-- loaded_at: When it was loaded, in UTC.

select
    corpora.corpus,
    sources.name as source,
    sources.path,
    sources.digest,
    sources.options,
    sources.program_version,
    sources.loaded_at
from coded.sources as sources
inner join coded.corpora as corpora on sources.corpus_id = corpora.corpus_id

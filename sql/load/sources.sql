-- The content that would be read just as it was. Format 1 lost the repeats that --dedupe left out, and named a raw
-- text after what stood before the first dot.
select
    source,
    opening,
    digest
from coded.sources
where
    corpus_id = {{ corpus.id }}
    and options = $options
    and not (format = 1 and ($dedupes or (contains(options, '"parser"') and parse_filename(name) like '%.%.%')))
order by source

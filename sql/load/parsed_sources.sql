-- The sources that were raw text.
select
    source,
    name
from coded.sources
where corpus_id = {{ corpus.id }} and contains(options, '"parser"')

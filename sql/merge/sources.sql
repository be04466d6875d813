-- Adds a shard's sources to the corpus's.
insert into coded.sources
select * replace ({{ corpus.id }} as corpus_id, source + {{ shard.source_offset }} as source)
from {{ shard.catalog }}.coded.sources
where corpus_id = {{ shard.corpus.id }}

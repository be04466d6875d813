-- Follows the sources that have moved, and adds the new ones.
update coded.sources
set name = arriving.name, path = arriving.path
from arriving
where sources.corpus_id = {{ corpus.id }} and sources.source = arriving.source;

insert into coded.sources by name
select
    *,
    {{ corpus.id }} as corpus_id,
    $options as options,
    $version as program_version,
    2 as format,
    make_timestamp(epoch_us(now())) as loaded_at
from arriving
where source not in (select known.source from coded.sources as known where known.corpus_id = {{ corpus.id }});

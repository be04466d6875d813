-- Adds the sources in `arriving`.
-- Reads: arriving
insert into coded.sources by name
select
    *,
    {{ corpus.id }} as corpus_id,
    $options as options,
    $version as program_version,
    $format as format,
    make_timestamp(epoch_us(now())) as loaded_at
from arriving

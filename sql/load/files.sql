-- The files of a corpus, in this database or in `catalog`.
select
    files.name,
    files.path,
    files.source,
    sources.digest,
    sources.options,
    files.changed_at,
    files.versions,
    sources.opening
from {{ catalog ~ "." if catalog }}coded.files as files
inner join {{ catalog ~ "." if catalog }}coded.sources as sources
    on files.corpus_id = sources.corpus_id and files.source = sources.source
where files.corpus_id = {{ corpus.id }}
order by files.source, files.is_copy, files.path

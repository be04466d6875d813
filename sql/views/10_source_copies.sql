-- One row for each file that has the same content as a source, and so adds nothing to the counts.
-- copy: The file's name, as it was given.
-- path: Where it lies, from the warehouse's folder.
-- source: The file that it equals.

select
    corpora.corpus,
    files.name as copy,
    files.path,
    sources.name as source
from coded.files as files
inner join coded.sources as sources on files.corpus_id = sources.corpus_id and files.source = sources.source
inner join coded.corpora as corpora on files.corpus_id = corpora.corpus_id
where files.is_copy

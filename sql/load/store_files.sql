-- Makes `arriving` the files of the corpus. Gives whether they differ, and the sources that are left without a file.
-- Reads: arriving
-- Leaves: filed
create or replace temp table filed as
select
    sources.corpus_id,
    arriving.* replace (
        list_sort(list_distinct(list_append(arriving.versions, md5(arriving.name || sources.digest)))) as versions
    )
from arriving
inner join coded.sources as sources on arriving.source = sources.source and sources.corpus_id = {{ corpus.id }};

set variable refiled = (
    with changed as (
        select source
        from (
            select source, name, path, versions from filed
            union all
            select source, name, path, versions from coded.files where corpus_id = {{ corpus.id }}
        )
        group by source, name, path, versions
        having count(*) = 1
    )

    select count(*) > 0 from changed
);

delete from coded.files
where corpus_id = {{ corpus.id }};

insert into coded.files by name
select * from filed;

update coded.sources
set name = filed.name, path = filed.path
from filed
where sources.corpus_id = filed.corpus_id and sources.source = filed.source and not filed.is_copy;

select
    getvariable('refiled') as refiled,
    coalesce(list(source), []) as leaving
from coded.sources
where
    corpus_id = {{ corpus.id }}
    and source not in (select files.source from coded.files as files where files.corpus_id = {{ corpus.id }});

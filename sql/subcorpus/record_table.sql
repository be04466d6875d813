-- Records a table that gave a corpus's documents their fields, so that no output replaces it.
insert into coded.subcorpus_tables
select
    {{ corpus.id }} as corpus_id,
    $path as path,
    $key_fields as key_fields
except
select * from coded.subcorpus_tables

-- How a corpus's documents were last given fields, so that later files get theirs too. `path` is that of a table.
create table if not exists coded.added_fields (
    corpus_id integer not null,
    name_pattern varchar,
    path varchar,
    key_fields varchar[] not null,
    encoding varchar
);

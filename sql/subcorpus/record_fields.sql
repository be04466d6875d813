-- Records how a corpus's documents get their fields, in place of any earlier way.
delete from coded.added_fields
where corpus_id = {{ corpus.id }};

insert into coded.added_fields values ({{ corpus.id }}, $pattern, $path, $key_fields, $encoding);

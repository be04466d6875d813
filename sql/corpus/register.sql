-- Enters a new corpus or subcorpus.
insert into coded.corpora (corpus_id, corpus, language, parent_id)
values ({{ corpus.id }}, {{ bind(corpus.name) }}, {{ bind(corpus.language) }}, {{ bind(corpus.parent_id) }})

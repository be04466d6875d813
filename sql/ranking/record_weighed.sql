-- Records what a corpus's words are weighed with.
delete from coded.weighed
where model = $model and corpus_id = $corpus_id;

insert into coded.weighed values ($model, $corpus_id, $fingerprint);

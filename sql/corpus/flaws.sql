-- How many tokens lack a lemma, and how many sentences were left out.
select
    missing_lemmas,
    (select count(*) from {{ corpus }}.invalid) as invalid
from coded.corpora
where corpus_id = {{ corpus.id }}

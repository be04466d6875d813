{% from "ranking/_words.sql" import paired_words %}
-- How many lemmas a corpus's pairs have, and how many of them lack a vector.
with lemmas as (
    select distinct lemma from ({{ paired_words(corpus) }})
),

covered as (
    select lemma from coded.vectors
    where list_contains($embeddings, embedding)
)

select
    count(*) as words,
    count(*) filter (lemma not in (select covered.lemma from covered)) as missing
from lemmas

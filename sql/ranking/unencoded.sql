-- The lemmas that an embedding lacks, the shortest first, since a batch is padded to its longest.
-- Reads: words
select distinct
    lemma,
    '' as pos
from words
where lemma not in (
    select vectors.lemma
    from coded.vectors as vectors
    inner join coded.embeddings as embeddings on vectors.embedding = embeddings.embedding
    where embeddings.embedding = $name and embeddings.space = $space
)
order by strlen(lemma), lemma

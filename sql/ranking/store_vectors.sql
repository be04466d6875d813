-- Stores the vectors that an embedding lacks.
-- Reads: new_vectors
delete from coded.embeddings
where embedding = $name;

insert into coded.embeddings values ($name, $source, $space, $dimensions, current_localtimestamp());

insert into coded.vectors
select
    $name as embedding,
    new_vectors.lemma,
    new_vectors.pos,
    new_vectors.vector::float[]
from new_vectors
anti join coded.vectors as old
    on old.embedding = $name and new_vectors.lemma = old.lemma and new_vectors.pos = old.pos
order by new_vectors.lemma, new_vectors.pos;

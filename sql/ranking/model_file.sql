-- A model's numbers as one table, with the vectors of the embeddings named. Each part has columns of its own.
{% for table in ["model_weights", "model_arrays", "model_labels"] %}
select * exclude (model) from coded.{{ table }}
where model = $model
union all by name
{% endfor %}
select
    vectors.lemma,
    vectors.pos,
    vectors.vector,
    embeddings.space
from coded.vectors as vectors
inner join coded.embeddings as embeddings on vectors.embedding = embeddings.embedding
where list_contains($embeddings::varchar[], vectors.embedding)
order by relation, side, family, feature, name, pair, label, space, lemma, pos

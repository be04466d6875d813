-- A model's numbers as one table, with the vectors of an embedding if one is named. Each part has columns of its own.
{% for table in ["model_weights", "model_arrays", "model_labels"] %}
select * exclude (model) from coded.{{ table }}
where model = $model
union all by name
{% endfor %}
select * exclude (embedding) from coded.vectors
where embedding = $embedding
order by relation, side, family, feature, name, pair, label, lemma, pos

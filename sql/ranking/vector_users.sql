-- The models that would be left without vectors if this embedding went.
select model from (select model, unnest(string_split(space, '+')) as space from coded.models)
where
    space in (select own.space from coded.embeddings as own where own.embedding = $name)
    and space not in (select other.space from coded.embeddings as other where other.embedding != $name)
order by model

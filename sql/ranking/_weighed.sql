{# Each learned ranker with each corpus, and a fingerprint of what all its word weights there depend on. #}
{% macro to_weigh() -%}
select
    models.model,
    corpora.corpus_id,
    concat_ws(' ', corpora.language, max(embeddings.updated_at), max(lexicons.fingerprint)) as fingerprint
from coded.models as models
cross join coded.corpora as corpora
left join coded.embeddings as embeddings on contains(models.space, embeddings.space)
left join (
    select * from (select distinct language, fingerprint from coded.ratings)
    cross join (select distinct model from coded.model_weights where family = 'lexicon')
) as lexicons on corpora.language = lexicons.language and models.model = lexicons.model
where models.kind = 'learned'
group by models.model, corpora.corpus_id, corpora.language
{%- endmacro %}

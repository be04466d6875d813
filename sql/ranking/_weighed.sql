{# Each learned ranker with each corpus, and a fingerprint of what all its word weights there depend on. #}
{% macro to_weigh() -%}
select
    models.model,
    corpora.corpus_id,
    concat_ws(' ', corpora.language, max(embeddings.updated_at)) as fingerprint
from coded.models as models
cross join coded.corpora as corpora
left join coded.embeddings as embeddings on models.space = embeddings.space
where models.kind = 'learned'
group by models.model, corpora.corpus_id, corpora.language
{%- endmacro %}

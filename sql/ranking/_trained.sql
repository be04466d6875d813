{# How a model remembers what it was trained on. Stored hashes depend on `pair_hash`, so it must never change. #}

{% macro loosely(lemma) -%}
coded.normalise({{ lemma }}, true, true)
{%- endmacro %}

{# The same for a pair in any language, part of speech, letter case and order, since a model can learn across those. #}
{% macro pair_hash(pair) -%}
{% set words = loosely(pair ~ ".base") ~ ", " ~ loosely(pair ~ ".collocate") %}
('0x' || left(md5(concat_ws(chr(9), {{ pair }}.relation, least({{ words }}), greatest({{ words }}))), 16))::ubigint
{%- endmacro %}

{# Whether a row of coded.models can have been trained on a pair. A learned ranker has a weight for each word it met. #}
{% macro can_have_met(model, pair) -%}
list_contains({{ model }}.relations, {{ pair }}.relation) and ({{ model }}.kind != 'learned' or (true
    {% for side in ["base", "collocate"] %}
    and concat_ws(chr(9), {{ model }}.model, {{ pair }}.relation, {{ loosely(pair ~ "." ~ side) }}) in (
        select concat_ws(chr(9), weights.model, weights.relation, {{ loosely("weights.feature") }})
        from coded.model_weights as weights
        where weights.family = 'lemma'
    )
    {% endfor %}
))
{%- endmacro %}

{# The rows of a table of pairs, with `is_trained`, and the `trained_label` if the model $model had just one.
   A model without a record counts as trained on all that it can have met. #}
{% macro with_training(pairs) -%}
select
    pairs.*,
    record.label as trained_label,
    case
        when models.model in (select recorded.model from coded.model_labels as recorded) then record.pair is not null
        else {{ can_have_met("models", "pairs") }}
    end as is_trained
from {{ pairs }} as pairs
inner join coded.models as models on models.model = $model
left join (
    select
        labels.pair,
        case when min(labels.label) = max(labels.label) then min(labels.label) end as label
    from coded.model_labels as labels
    where labels.model = $model
    group by labels.pair
) as record on record.pair = {{ pair_hash("pairs") }}
{%- endmacro %}

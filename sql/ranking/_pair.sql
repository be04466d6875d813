{# What a learned ranker knows about a pair, and how it scores one. Stored views use this file.
   `base`, `collocate` and `word` are what the names of a word's columns begin with, such as "bases.". #}
{% set PAIR_FEATURES = ["seen", "frequency", "log_dice", "mi", "t_score", "delta_p_collocate", "delta_p_base"] %}
{# The columns of coded.word_weights that scoring takes. #}
{% set WORD_WEIGHTS = ["relation", "side", "lemma", "pos", "marginal", "weight", "factors"]
    + ("per_" ~ PAIR_FEATURES | join(" per_")).split() %}

{# One of PAIR_FEATURES, given rows with each word's marginal. All are 0 for a pair that was never seen.
   The sample size is in the row `sized`, or else in the base's. #}
{% macro pair_feature(name, pair, base, collocate, sized=none) -%}
{% set f = pair ~ ".frequency" %}
{% if name == "seen" %}
({{ f }} > 0)::double
{% elif name == "frequency" %}
ln(1.0 + {{ f }})
{% else %}
case when {{ f }} > 0 then {{ "asinh" if name == "t_score" }}(measure.{{ name }}(
    {{ f }}, greatest({{ base }}marginal, {{ f }}), greatest({{ collocate }}marginal, {{ f }}),
    {{ sized or base }}sample_size::double
)) else 0 end
{% endif %}
{%- endmacro %}

{# The sum of a pair's evidence, given its words' rows of word_weights. #}
{% macro log_odds(pair, base, collocate, sized=none) -%}
(
    {{ base }}weight + {{ collocate }}weight
    + coalesce(list_dot_product({{ base }}factors, {{ collocate }}factors), 0)
    {% for name in PAIR_FEATURES %}
    + {{ base }}per_{{ name }} * {{ pair_feature(name, pair, base, collocate, sized) }}
    {% endfor %}
)
{%- endmacro %}

{% macro probability(pair, base, collocate, sized=none) -%}
1 / (1 + exp(-greatest({{ log_odds(pair, base, collocate, sized) }}, -700)))
{%- endmacro %}

{# A model's rows of word_weights for one side, for pairs whose own sample size may be that of other marginals. #}
{% macro stored_weights(model, corpus, side) -%}
select
    {% for column in WORD_WEIGHTS %}word_weights.{{ column }}{{ ", " if not loop.last }}{% endfor %}

    {% if side == "base" %}, sizes.sample_size{% endif %}

from {{ corpus if corpus.is_filtered is defined else "coded" }}.word_weights as word_weights
{% if side == "base" %}
inner join {{ corpus }}.relations as relations on word_weights.relation = relations.name
inner join (
    select relation, max(sample_size) as sample_size from {{ corpus }}.pairs
    group by relation
) as sizes on relations.relation = sizes.relation
{% endif %}
where word_weights.model = {{ literal(model) }} and word_weights.corpus_id = {{ corpus.id }}
{%- endmacro %}

{# Whether a row of word_weights or slots is the pair's base or collocate. #}
{% macro is_word(word, side, pair) -%}
{{ word }}side = '{{ side }}' and {{ word }}relation = {{ pair }}.relation
and {{ word }}lemma = {{ pair }}.{{ side }} and {{ word }}pos = {{ pair }}.{{ side }}_pos
{%- endmacro %}

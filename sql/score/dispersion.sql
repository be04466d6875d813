{# One document's part of Gries's DP (2008), which is half the sum of |observed share - expected share|. Both shares sum
   to 1, so that equals the sum of the positive differences, and documents without the item need no row. #}
{% macro excess(frequency, total, tokens, size) -%}
greatest({{ frequency }} / {{ total }} - {{ tokens }} / {{ size }}, 0)
{%- endmacro %}

{# The frequency, documents and dp of each `key`, from rows with a `document` for each occurrence. #}
{% macro dispersion(corpus, occurrences, key) -%}
select
    {{ key }},
    sum(frequency)::bigint as frequency,
    count(*) as documents,
    sum({{ excess("frequency", "total", "tokens", "corpus_size") }}) as dp
from (
    select {{ key }}, document, count(*) as frequency, sum(count(*)) over (partition by {{ key }}) as total
    from {{ occurrences }}
    group by {{ key }}, document
) as counts
inner join (
    select document, tokens, sum(tokens) over () as corpus_size from {{ corpus }}.documents
) as sizes on counts.document = sizes.document
group by {{ key }}
{%- endmacro %}

-- Reads: wanted, window_occurrences
{# The code that stands for a verb and its particle, which no relation of a grammar has. #}
{% set PHRASAL = 0 %}

{# A fixed, even scattering of occurrences over 0 to 1 (Knuth's multiplicative hash). #}
{% macro lot(row) -%}
(({{ row }}.sentence::bigint * 2654435761 + {{ row }}.base_id::bigint * 2246822519) % 4294967296 / 4294967296)
{%- endmacro %}

{# Whether an occurrence is among about three times $size of its pair's, which spares sorting them all. #}
{% macro drawn(row, frequency) -%}
{{ lot(row) }} * {{ frequency }} <= 3 * $size
{%- endmacro %}

{# The occurrences of the pairs in `wanted`, as a PairBatch of lookup/sampling.py describes them. #}
{% macro wanted_occurrences(corpus, batch) -%}
select
    wanted.pair,
    searched.relation,
    searched.base,
    searched.collocate,
    searched.sentence,
    searched.base_id,
    searched.collocate_id,
    wanted.frequency
from (
    select * exclude (document) from {{ batch.occurrences }}
    {% if batch.has_phrasal_verbs %}
    union all
    select distinct {{ PHRASAL }} as relation, verb, term, sentence, id, particle_id from {{ corpus }}.phrasal_verbs
    where term in (select wanted.collocate from wanted)
    {% endif %}
) as searched
inner join wanted
    on searched.relation = wanted.relation and searched.base = wanted.base and searched.collocate = wanted.collocate
{% if batch.has_windows %}
union all
select * from window_occurrences
{% endif %}
{%- endmacro %}

{# The tokens of the sentences in a table. #}
{% macro tokens_in(corpus, table) -%}
select
    tokens.sentence,
    tokens.word,
    links.id,
    links.head,
    links.deprel,
    links.space_after
from (
    select sentence, word, link from {{ corpus }}.tokens
    where sentence in (select chosen.sentence from {{ table }} as chosen)
) as tokens
inner join {{ corpus }}.links as links on tokens.link = links.link
{%- endmacro %}

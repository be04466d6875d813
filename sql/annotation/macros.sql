{% from "key.sql" import LEMMA_KEY, key, same_pair %}
{# Stands for the other word in a row of a blind comparison. #}
{% set ANY_WORD = "'…'" %}

{# What names a judged pair in any corpus. #}
{% macro judged_pair(row=none) -%}
{{ key(row, ["language"] + LEMMA_KEY) }}
{%- endmacro %}

{% macro same_judged_pair(left, right) -%}
{{ left }}.language is not distinct from {{ right }}.language and {{ same_pair(left, right, LEMMA_KEY) }}
{%- endmacro %}

{# One outcome a pair: a final decision before a majority, and then the latest round's. #}
{% macro standing(outcomes) -%}
select
    coalesce(outcomes.language, corpora.language) as language, -- The corpus may have been given one since.
    {{ key("outcomes", LEMMA_KEY) }},
    {% for column in varargs %}
    arg_max_null(outcomes.{{ column }}, outcomes.is_final::integer * 1000000 + outcomes.number) as {{ column }},
    {% endfor %}
from {{ outcomes }} as outcomes
left join coded.corpora as corpora on outcomes.corpus = corpora.corpus
group by all
{%- endmacro %}

{# The same, among the rounds `$rounds` alone. #}
{% macro standing_in_rounds() -%}
with chosen as (
    select * from coded_rounds.outcomes
    where list_contains($rounds, round)
)

{{ standing("chosen", "verdict", "lexical_function", "votes", "is_final") }}
{%- endmacro %}

{# The judgements that stand, or those that later imports have replaced, with their pairs. #}
{% macro named_judgements(replaced) -%}
select
    judgements.round,
    judgements.annotator,
    {{ judged_pair("candidates") }},
    judgements.label,
    judgements.lexical_function,
    judgements.comment,
    judgements.path,
    judgements.imported_at{{ ', judgements.replaced_at' if replaced }}
from coded_rounds.judgements as judgements
inner join coded_rounds.candidates as candidates
    on judgements.round = candidates.round and judgements.id = candidates.id
where judgements.replaced_at is {{ "not" if replaced }} null
{%- endmacro %}

{# A value that shuffles rows, the same way for the same seed on any machine. #}
{% macro shuffled(columns) -%}
md5(concat_ws(chr(9), $seed, {{ columns }}))
{%- endmacro %}

{# An order that draws pairs at random, in proportion to (p(1 − p))² (Efraimidis and Spirakis 2006). Taking just the
   most uncertain would fill a round with the pairs of a few words. #}
{% macro informative(probability, columns) -%}
-ln((('0x' || left({{ shuffled(columns) }}, 12))::bigint + 0.5) / pow(16, 12))
/ pow(greatest({{ probability }} * (1 - {{ probability }}), 1e-9), 2)
{%- endmacro %}

{# An id that no spreadsheet reads as a number or a date, and that no other round has, nor any dropped one had.
   `$predecessors` is null for the first round of a name, so a study that is run again from the start gets the same ids. #}
{% macro candidate_id(columns) -%}
'k' || left(md5(concat_ws(chr(9), $round, $predecessors::varchar, {{ columns }})), 14)
{%- endmacro %}

{# Whether a word is among the user's, which may be spelled as the corpus has them. #}
{% macro is_headword(word) -%}
lower({{ word }}) in (
    select lower(coded.normalise(given, true, spelling))
    from unnest($headwords::varchar[]) as listed (given), unnest([true, false]) as spellings (spelling)
)
{%- endmacro %}

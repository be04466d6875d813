{% from "corpus/printing.sql" import is_article, is_attached_pronoun %}
-- Reads: worded, worded_tokens
{# The scripts that are written without spaces, as a class of a regular expression. #}
{% set UNSPACED = "\\p{Han}\\p{Hiragana}\\p{Katakana}ー\\p{Thai}" %}

{# A text after some rules of a language's table `citation`. #}
{% macro rewritten(text, rules) -%}
{{ "regexp_replace(" * rules | length }}{{ text }}
{%- for pattern, replacement in rules %}, {{ bind(pattern) }}, {{ bind(replacement) }}){% endfor %}
{%- endmacro %}

{# As `sifted` in wording.sql: the text from one word to the other, with the pair's preposition, and the Arabic article
   and attached pronoun. #}
{% macro written() -%}
select
    near.*,
    true as is_kept,
    near.id as place,
    null::varchar as citation,
    words.spelling,
    if(worded.is_gapped and near.id = worded.first_id, ' … ', null) as pause,
    if(worded.is_gapped, 10, 0) as faults,
    false as is_lowered,
    null::varchar as sequel
from worded_tokens as near
inner join worded on near.occurrence = worded.occurrence
inner join (select word, lemma, upos, surface, hash(form, surface) as spelling from needed) as words on near.word = words.word
where
    case
        when near.is_marker then true
        when worded.is_gapped then near.id in (worded.first_id, worded.last_id)
        when near.id < worded.first_id then near.id = worded.first_id - 1 and {{ is_article("words", "near") }}
        when near.id > worded.last_id then near.id = worded.last_id + 1 and {{ is_attached_pronoun("words") }}
        else true
    end
{%- endmacro %}

{% from "corpus/codes.sql" import pos_of %}
{# Formula: a product that starts at 1, in which each fault of a sentence takes away a share of what is left.
   Use: Ranks the sentences of a pair as dictionary examples.
   Reference: Kilgarriff et al. (2008), GDEX: automatically finding good dictionary examples in a corpus #}

{# 1. What counts of a word, given its `form`, `upos` and `frequency`. #}
{% macro word_traits(corpus) -%}
regexp_matches(form, '[\p{L}\p{N}]') as is_word,
upos in ('VERB', 'AUX', '_') as is_verb,
upos = 'PRON' as is_pronoun,
upos in ('PROPN', 'NUM') as is_name,
{{ pos_of("upos") }} in ('CCONJ', 'INTJ') as leans_back,
frequency < {{ [2, corpus.tokens // 500000] | max }} as is_rare,
upos in ('SYM', 'X', 'INTJ')
or regexp_matches(form, '://|www\.|[@#<>\[\]{}()|\\_=*^~/]|[!?.-]{2}|…|\p{Lu}{4}|\S{25}') as is_clutter,
regexp_matches(form, '://|www\.|\w@\w') as is_link,
regexp_matches(form, '^["“”«»„]$') as is_quote,
regexp_matches(form, '^[\p{Lu}\p{Lo}\p{Lt}¿¡"“«„]') as can_open,
regexp_matches(form, '^[.!?؟。！？।"”»]$') as can_close
{%- endmacro %}

{# 2. What counts of a sentence, as aggregates over its words, each with its `id`. #}
{% macro sentence_traits() -%}
count(*) filter (is_word) as length,
count(*) filter (is_word and is_rare) as rare_words,
count(*) filter (is_pronoun) as pronouns,
count(*) filter (is_name) as names,
count(*) filter (is_clutter) as clutter,
count(*) filter (not is_word) as punctuation,
count(*) filter (is_quote) % 2 = 1 as has_open_quote,
bool_or(is_link) as has_link,
bool_or(is_verb) as has_verb,
arg_min(can_open, id) and arg_max(can_close, id) as is_whole,
arg_min(leans_back, id) as leans_back
{%- endmacro %}

{# 3. The quality of a sentence, for the pair at `base_id` and `collocate_id`. #}
{% macro quality() -%}
if(is_whole, 1.0::double, 0.3)
* if(has_verb, 1, 0.5)
* if(has_link, 0.05, 1)
* if(has_open_quote, 0.7, 1)
* if(leans_back, 0.8, 1)
* pow(0.85, greatest(8 - length, 0))
* pow(0.94, greatest(length - 20, 0))
* pow(0.92, rare_words)
* pow(0.92, pronouns)
* pow(0.95, names)
* pow(0.7, clutter)
* pow(0.95, greatest(punctuation - 2, 0))
* pow(0.95, greatest(abs(base_id - collocate_id) - 3, 0))
{%- endmacro %}

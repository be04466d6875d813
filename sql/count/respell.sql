{% from "corpus/letters.sql" import lowered %}
{% from "count/macros.sql" import rewriting %}
{% macro respell(column) -%}
update {{ corpus }}.words set lemma = respellings.{{ column }}
from coded.respellings as respellings
where respellings.corpus_id = {{ corpus.id }} and words.word = respellings.word
{%- endmacro %}
-- Gives the words their files' lemmas back, and then spells those as the `language` does, if there is one.
{{ respell("former") }};

delete from coded.respellings
where corpus_id = {{ corpus.id }};

{% if language %}
{% set proper = bind(language.lists.proper_adjectives) ~ "::varchar[]" %}
{% set small = bind(language.lists.proper_adjectives | map("lower") | list) ~ "::varchar[]" %}
{% set place = "if(upos = 'ADJ', list_position(" ~ small ~ ", words.lemma), null)" %}
insert into coded.respellings
with rewritten_0 as (
    select
        word,
        upos,
        words.lemma as former,
        coalesce(
            ({{ proper }})[{{ place }}], if(lemma_missing, {{ lowered(corpus, "form", language) }}, words.lemma)
        ) as lemma,
        -- A mark that the text has too is part of the word, as in C#. But au is still à.
        lower(words.lemma) != lower(form) or upos = 'ADP' as is_marked
    from {{ corpus }}.words as words
    where
        lemma_missing
        or {{ place }} is not null
        {% for sign in language.lemma_marks | map(attribute="sign") | unique %}
        or contains(words.lemma, {{ bind(sign) }})
        {% endfor %}
),

{{ rewriting(language.lemma_marks, bind, "is_marked") }}

select
    {{ corpus.id }} as corpus_id,
    word,
    former,
    lemma
from rewritten
where lemma not in (former, '');

{{ respell("lemma") }};
{% endif %}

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
insert into coded.respellings
with proper as (
    select distinct
        adjective,
        lower(adjective) as lemma
    from unnest({{ bind(language.lists.proper_adjectives) }}::varchar[]) as listed (adjective)
),

rewritten_0 as (
    select
        words.word,
        words.upos,
        words.lemma as former,
        coalesce(proper.adjective, if(lemma_missing, {{ lowered(corpus, "form", language) }}, words.lemma)) as lemma,
        -- A mark that the text has too is part of the word, as in C#.
        lower(words.lemma) != lower(form) as is_marked
    from {{ corpus }}.words as words
    left join proper on if(words.upos = 'ADJ', words.lemma, null) = proper.lemma
    where
        words.lemma_missing
        or proper.adjective is not null
        {% if language.lemma_marks %}
        or regexp_matches(words.lemma, {{ bind(language.lemma_marks | map(attribute="find") | join("|")) }})
        {% endif %}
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

{% from "count/macros.sql" import numbered_kinds %}
{% set language = grammar.language %}
-- Sorts words into kinds, whose words are alike to a grammar's dependency relations. Tables by kind stay in the
-- processor's cache. A word `marks` no relation (0), any (2), or any but by the label `case` (1).
-- Reads: spelled
-- Leaves: arc_kinds
create or replace temp table arc_kinds as
select
    words.word,
    case
        {% if language and language.lists.function_nouns %}
        when words.upos = 'NOUN'
            and list_has_any({{ bind(language.lists.function_nouns) }}::varchar[], [words.lemma, lower(words.form)])
            then 0
        {% endif %}
        when true then coalesce(spelled.meets, 0)
    end as meets,
    case
        when words.upos = 'PUNCT' then 0
        {% if language %}
        when words.upos = 'SYM' then 0
        when list_contains({{ bind(language.lists.not_prepositions) }}::varchar[], words.lemma) then 0
        {% endif %}
        when words.upos = 'PART' then 1 -- The possessive 's is attached by `case` too.
        else 2
    end as marks,
    {{ "hash(lower(words.lemma))" if arcs | selectattr("distinct") | list else "0::ubigint" }} as lemma
from {{ corpus }}.words as words
left join spelled on words.word = spelled.word;

select
    arc_kinds.word,
    kinds.kind,
    arc_kinds.lemma
from arc_kinds
inner join ({{ numbered_kinds("arc_kinds") }}) as kinds
    on arc_kinds.meets = kinds.meets and arc_kinds.marks = kinds.marks

{% from "count/macros.sql" import mask, meets %}
{% set language = grammar.language %}
-- The arcs in which each word can be the dependent, the head or part of the preposition, and those in which it is a
-- child that the dependent must have or must lack. Words that meet the same conditions are alike in this.
-- Reads: spelled
with roles as materialized (
    select
        meets,
        if(
            false{% for pronoun in grammar.relative_pronouns * inherits %} or {{ meets(grammar, pronoun) }}{% endfor %},
            -1,
            {% call(arc) mask(arcs) %}{{ meets(grammar, arc.dependent) }}{% endcall %}
        ) as dependent_words,
        {% call(arc) mask(arcs) %}{{ meets(grammar, arc.head) }}{% endcall %}
        as head_words,
        {% call(arc) mask(arcs) %}{{ meets(grammar, arc.not_child) }}{% endcall %}
        as barring_words,
        {% call(arc) mask(arcs) %}{{ meets(grammar, arc.child) }}{% endcall %}
        as child_words
    from (
        select spelled.meets from spelled
        union
        select 0 as meets
    )
)

select
    words.word,
    roles.* exclude (roles.meets),
    -- All bits are set in -1.
    case
        when words.upos = 'PUNCT' then 0
        {% if language %}
        when words.upos = 'SYM' then 0
        when list_contains({{ bind(language.lists.not_prepositions) }}::varchar[], words.lemma) then 0
        {% endif %}
        -- The possessive 's is attached by `case` too, but is a PART.
        when words.upos = 'PART' then {% call(arc) mask(arcs) %}{{ "case" not in arc.marker_deprel }}{% endcall %}
        else -1
    end::bigint as marker_words,
    {{ "hash(lower(words.lemma))" if arcs | selectattr("distinct") | list else "0::ubigint" }} as lemma
from {{ corpus }}.words as words
left join spelled on words.word = spelled.word
inner join roles on roles.meets = case
    {% if language and language.lists.function_nouns %}
    when words.upos = 'NOUN'
        and list_has_any({{ bind(language.lists.function_nouns) }}::varchar[], [words.lemma, lower(words.form)])
        then 0
    {% endif %}
    when true then coalesce(spelled.meets, 0)
end

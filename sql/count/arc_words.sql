{% from "count/macros.sql" import mask, meets, numbered_kinds %}
-- The arcs in which each kind of word can be the dependent, the head or part of the preposition, and those in which it
-- is a child that the dependent must have or must lack. All bits are set in -1.
-- Reads: arc_kinds
select
    kind,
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
    as child_words,
    {% call(arc) mask(arcs) %}marks >= {{ 2 if "case" in arc.marker_deprel else 1 }}{% endcall %}
    as marker_words
from ({{ numbered_kinds("arc_kinds") }})

{% from "count/macros.sql" import mask %}
{% macro among(labels) -%}
list_has_any({{ bind(labels) }}::varchar[], [deprel, label, main_label])
{%- endmacro %}
-- What each link's label means to a grammar's dependency relations. A token plays a part in a relation if both its
-- link and its word (count/arc_words.sql) have that relation's bit.
with labels as (
    select
        deprel,
        case split_part(deprel, ':', 1) -- UD v1
            when 'dobj' then 'obj'
            when 'nsubjpass' then 'nsubj:pass'
            when 'mwe' then 'fixed'
            else deprel
        end as label,
        split_part(label, ':', 1) as main_label
    from (select distinct deprel from {{ corpus }}.links)
),

meanings as materialized (
    select
        deprel,
        {% call(arc) mask(families) %}{{ among(arc.deprel) }} and not {{ among(arc.not_deprel) }}{% endcall %}
        as as_dependent,
        -- A conjunct takes the first conjunct's head, and its preposition if it has none of its own.
        {% call(arc) mask(families) %}main_label = 'conj' and {{ grammar.conjuncts }}{% endcall %}
        as as_conjunct,
        {% call(arc) mask(families) %}main_label = 'case' and {{ arc.preposition is not none }}{% endcall %}
        as as_marker,
        -- A preposition may be several words: "out of", "because of".
        main_label = 'fixed' as continues_marker,
        (label = 'compound:prt')::bigint as as_particle
    from labels
)

select
    links.link,
    links.head,
    meanings.as_dependent,
    meanings.as_conjunct,
    meanings.as_marker,
    meanings.continues_marker,
    meanings.as_particle
from meanings
inner join {{ corpus }}.links as links on meanings.deprel = links.deprel
where links.head > 0

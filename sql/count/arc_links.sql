{% from "count/macros.sql" import mask %}
{% macro among(labels) -%}
{% if labels %}list_has_any({{ bind(labels) }}::varchar[], [deprel, label, main_label]){% else %}false{% endif %}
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
        {% call(arc) mask(arcs) %}{{ among(arc.deprel) }} and not {{ among(arc.not_deprel) }}{% endcall %}
        as dependent_links,
        -- A conjunct takes the first conjunct's head, and its preposition if it has none of its own.
        {% call(arc) mask(arcs) %}{{ among(arc.through or ["conj"] * (inherits and grammar.conjuncts)) }}{% endcall %}
        as heir_links,
        {% call(arc) mask(arcs) %}{{ among(arc.marker_deprel * (arc.preposition is not none)) }}{% endcall %}
        as marker_links,
        {% call(arc) mask(arcs) %}{{ among(arc.not_child_deprel) }}{% endcall %}
        as barring_links,
        -- A preposition may be several words: "out of", "because of".
        main_label = 'fixed' as continues_marker,
        main_label = 'acl' as opens_clause
    from labels
)

select
    links.link,
    links.head,
    meanings.* exclude (meanings.deprel)
from meanings
inner join {{ corpus }}.links as links on meanings.deprel = links.deprel
where links.head > 0

{% macro arcs_with(role) %}bit_or(if(named.role = '{{ role }}', named.arc, 0)){% endmacro %}
-- What each link's label means to a grammar's dependency relations. A token plays a part in a relation if both its
-- link and its word (count/arc_words.sql) have that relation's bit.
-- `named` has each `label` that an `arc` names in some `role`.
-- Reads: named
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
        labels.deprel,
        {{ arcs_with("deprel") }} & xor(-1, {{ arcs_with("not_deprel") }}) as dependent_links,
        {{ arcs_with("heir") }} as heir_links,
        {{ arcs_with("marker") }} as marker_links,
        {{ arcs_with("not_child") }} as barring_links,
        -- A preposition may be several words: "out of", "because of".
        any_value(labels.main_label) = 'fixed' as continues_marker,
        any_value(labels.main_label) = 'acl' as opens_clause
    from labels
    left join named on named.label in (labels.deprel, labels.label, labels.main_label)
    group by labels.deprel
)

select
    links.link,
    links.head,
    meanings.* exclude (meanings.deprel)
from meanings
inner join {{ corpus }}.links as links on meanings.deprel = links.deprel
where links.head > 0

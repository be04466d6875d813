{% from "units/unit_macros.sql" import searched with context %}
-- Each word that a relation joins to a unit of $size words, as an occurrence of the longer unit that they make.
-- The unit stands as one word in the `role` of its `anchor`, so a word that is joined to two of its words counts once.
-- Reads: unit_places
with members as materialized (
    select
        *,
        unnest(ids) as id
    from unit_places
    where len(ids) = $size
),

joined as (
    {% for end, other in [("base", "collocate"), ("collocate", "base")] %}
    select
        members.*,
        found.relation,
        '{{ end }}' as side,
        found.{{ end }} as anchor,
        found.{{ other }} as partner,
        found.{{ other }}_id as partner_id
    from {{ corpus.owner }}.occurrences as found
    inner join members on found.sentence = members.sentence and found.{{ end }}_id = members.id
    where {{ searched(end) }}
    {{ "union all" if not loop.last }}
    {% endfor %}
)

select
    joined.unit,
    joined.relation,
    if(relations.unordered, 'either', joined.side) as role,
    joined.partner,
    joined.grammar_id,
    joined.document,
    joined.sentence,
    min(joined.anchor) as anchor,
    list_append(min(joined.ids), joined.partner_id) as ids,
    list_append(any_value(joined.markers), replace(any_value(relations.marker), '_', ' ')) as markers
from joined
inner join {{ corpus }}.relations as relations
    on joined.relation = relations.relation and joined.grammar_id = relations.grammar_id
inner join {{ corpus }}.terms as partners on joined.partner = partners.term
-- "Rely on luck" has its preposition already.
where not list_contains(joined.ids, joined.partner_id) and not list_contains(joined.markers, partners.lemma)
group by
    joined.unit, joined.relation, role, joined.partner, joined.grammar_id, joined.document, joined.sentence,
    joined.partner_id

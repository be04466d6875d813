{% from "lookup/examples_macros.sql" import drawn, lot %}
{% from "lookup/words_macros.sql" import among %}
-- Up to $size occurrences of each wanted pair, always the same ones. `marked` has the ids of the pair's words,
-- and `governed_id` that of the word whose preposition names the relation.
-- Reads: wanted, window_occurrences
-- Leaves: sampled
create or replace temp table sampled as
with searched as not materialized (
    {% for side, term, relations in places %}
    select * from {{ corpus }}.occurrences
    where
        {{ among(side, [term]) }} and {{ among("relation", relations) }}
        {% if side == "collocate" %}and not {{ among("base", terms) }}{% endif %}

    {{ "union all" if not loop.last }}
    {% else %}
    select * from {{ corpus }}.occurrences
    {% endfor %}
),

found as (
    select
        wanted.pair,
        searched.relation,
        searched.base,
        searched.collocate,
        searched.sentence,
        searched.base_id,
        searched.collocate_id
    from searched
    inner join wanted
        on searched.relation = wanted.relation and searched.base = wanted.base and searched.collocate = wanted.collocate
    where {{ drawn("searched", "wanted.frequency") }}
    {% if windows %}
    union all
    select * from window_occurrences
    {% endif %}
),

kept as (
    select * from found
    qualify row_number() over (partition by pair order by {{ lot("found") }}, sentence, base_id, collocate_id) <= $size
)

select
    kept.pair,
    kept.sentence,
    kept.base_id,
    kept.collocate_id,
    case
        when relations.kind = 'dependency' and relations.marker is not null
            then if(relations.base_end = 'dependent', kept.base_id, kept.collocate_id)
    end as governed_id,
    list_sort(
        list_distinct([kept.base_id, kept.collocate_id, base_verbs.particle_id, collocate_verbs.particle_id])
    ) as marked
from kept
inner join {{ corpus }}.relations as relations on kept.relation = relations.relation
{% for end in ["base", "collocate"] %}
left join {{ corpus }}.phrasal_verbs as {{ end }}_verbs
    on
        kept.sentence = {{ end }}_verbs.sentence
        and kept.{{ end }}_id = {{ end }}_verbs.id
        and kept.{{ end }} = {{ end }}_verbs.term
{% endfor %}

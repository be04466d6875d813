{% from "ranking/_pair.sql" import PAIR_FEATURES, is_word, pair_feature, probability %}
{% from "ranking/_words.sql" import exact_sum, slot_weights %}
-- Each pair's log odds, term by term, with the strongest features of each term.
-- Reads: to_rank, slots, vector_terms
with {{ slot_weights(pairs) }},

placed as (
    select
        to_rank.place,
        slots.*
    from to_rank
    inner join slots
        on ({{ is_word("slots.", "base", "to_rank") }}) or ({{ is_word("slots.", "collocate", "to_rank") }})
),

scored as (
    select
        to_rank.*,
        if(list_contains($relations::varchar[], to_rank.relation), to_rank.relation, '') as known_relation,
        {% for name in PAIR_FEATURES %}
        {{ pair_feature(name, "to_rank", "bases.", "collocates.") }} as value_{{ name }},
        {% endfor %}
        list_dot_product(bases.by_class, collocates.by_class) as value_class_rating,
        list_dot_product(bases.vector_factors, collocates.vector_factors) as interaction,
        {{ probability("to_rank", "bases.", "collocates.") }} as score
    from to_rank
    inner join slot_weights as bases on {{ is_word("bases.", "base", "to_rank") }}
    inner join slot_weights as collocates on {{ is_word("collocates.", "collocate", "to_rank") }}
),

terms as (
    select
        placed.place,
        if(contributions.family in ('relation', 'language'), 'pair', placed.side) as about,
        if(contributions.family = 'language', 'relation', contributions.family) as evidence,
        contributions.feature,
        contributions.contribution
    from contributions
    inner join placed on contributions.slot = placed.slot
    union all
    select placed.place, placed.side, 'vector' as evidence, null as feature, vector_terms.weight
    from vector_terms
    inner join placed on vector_terms.slot = placed.slot
    union all
    select place, 'pair' as about, 'vectors together' as evidence, null as feature, interaction from scored
    where interaction != 0
    {% for name in PAIR_FEATURES + ["class_rating"] %}
    union all
    select
        scored.place,
        'pair' as about,
        weights.family,
        weights.feature,
        weights.weight * (scored.value_{{ name }} - weights.centre) as contribution
    from scored
    inner join weights on scored.known_relation = weights.relation
    where
        weights.side = 'pair' and weights.feature = '{{ name }}'
        and (weights.weight != 0 or weights.family != 'lexicon')
    {% endfor %}
)

select
    scored.relation,
    scored.base,
    scored.collocate,
    scored.score,
    terms.about,
    terms.evidence,
    {{ exact_sum("terms.contribution") }} as log_odds,
    array_to_string(
        list(
            terms.feature || printf(' %+.2f', terms.contribution) order by abs(terms.contribution) desc, terms.feature
        )[:3],
        ', '
    ) as strongest
from terms
inner join scored on terms.place = scored.place
group by scored.place, scored.relation, scored.base, scored.collocate, scored.score, terms.about, terms.evidence
order by scored.place asc, abs(log_odds) desc, terms.about asc, terms.evidence asc

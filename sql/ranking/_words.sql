{% from "ranking/_pair.sql" import PAIR_FEATURES %}
{# What a learned ranker knows about a word. None of it comes from a label.
-- Reads: slots, to_rank, vector_terms
#}

{# A sum of doubles depends on their order, which varies between runs. A sum of integers does not. #}
{% macro exact_sum(value) -%}
(sum((({{ value }}) * {{ 2 ** 60 }})::hugeint)::double / {{ 2 ** 60 }})
{%- endmacro %}

{# Without a corpus, the list is all that can be counted. Its frequencies may be fractions; decimals add up exactly. #}
{% macro counted_in_itself() -%}
select
    *,
    sum(frequency) over (partition by relation, base, base_pos) as base_frequency,
    sum(frequency) over (partition by relation, collocate, collocate_pos) as collocate_frequency,
    sum(frequency) over (partition by relation) as sample_size
from (select * replace (frequency::decimal(38, 15) as frequency) from to_rank)
{%- endmacro %}

{# Each pair of a table, or else of the list, from the side of its base and from that of its collocate. #}
{% macro ends(pairs) -%}
{% for side, other in [("base", "collocate"), ("collocate", "base")] %}
select
    relation,
    '{{ side }}' as side,
    {{ side }} as lemma,
    {{ side }}_pos as pos,
    {{ other }} as partner,
    frequency,
    {{ side }}_frequency as marginal,
    sample_size
from {{ pairs or "(" ~ counted_in_itself() ~ ")" }}
{{ "union all" if not loop.last }}
{% endfor %}
{%- endmacro %}

{# Steps that end in `lemma_features`, true of a lemma in any role, and `slot_features`.
   They may depend on no pair that the lemma is not in, since stale_lemmas.sql looks at no other. #}
{% macro word_features(pairs) -%}
lemmas as materialized (
    select distinct
        lemma,
        total,
        '<' || strip_accents(lower(left(lemma, 60))) || '>' as marked
    from slots
    where known_relation != ''
),

spelled as (
    select
        lemma,
        list_distinct([marked[place:place + size - 1] for place in range(1, length(marked) - size + 2)]) as pieces
    from lemmas
    cross join unnest([3, 4, 5]) as sizes (size)
),

-- A word is known by its partners. Those with a thousandth of its occurrences keep a profile short in any corpus.
profiles as materialized (
    select
        ends.lemma,
        ends.relation,
        ends.side,
        ends.partner,
        ln(1 + sum(ends.frequency)::double) as strength
    from ({{ ends(pairs) }}) as ends
    inner join lemmas on ends.lemma = lemmas.lemma
    where list_contains($relations::varchar[], ends.relation) and ends.frequency * 1000 >= lemmas.total
    group by all
    having sum(ends.frequency) > 0
),

lengths as (
    select
        lemma,
        sqrt({{ exact_sum("strength * strength") }}) as norm
    from profiles
    group by all
),

-- Each family has about unit length, so that a long or a common word counts for no more than another.
lemma_features as not materialized (
    select lemma, 'lemma' as family, lemma as feature, 1.0::double as amount from lemmas
    union all
    select lemma, 'spelling', unnest(pieces), 1 / sqrt(3 * greatest(length(lemma) - 1, 1)) from spelled
    union all
    select lemma, 'ending', unnest([right(marked, size) for size in [2, 3, 4, 5]]), 0.5 from lemmas
    union all
    select
        profiles.lemma,
        'partners' as family,
        profiles.side || ' of ' || profiles.relation || ' with ' || profiles.partner as feature,
        profiles.strength / lengths.norm as amount
    from profiles
    inner join lengths on profiles.lemma = lengths.lemma
),

slot_features as not materialized (
    select slot, 'relation' as family, 'intercept' as feature, 1.0::double as amount from slots
    where side = 'base'
    union all
    select slot, 'language', coalesce($language::varchar, 'unknown'), 1 from slots
    where side = 'base'
    union all
    select
        slot,
        'shape' as family,
        unnest([
            if(lemma = lower(lemma), 'no capitals', 'capitals'),
            if(regexp_matches(lemma, '[^\pL\pM]'), 'not only letters', 'only letters'),
            'about ' || (least(length(lemma) // 2, 7) * 2) || ' characters',
            'part of speech ' || likely_pos
        ]) as feature,
        0.5 as amount
    from slots
    {% for name, count in [("marginal", "marginal"), ("partners", "partners"), ("frequency in any role", "total")] %}
    union all
    select slot, 'counts', 'log {{ name }}', ln(1 + {{ count }}) from slots
    -- A step at each doubling lets the weight follow any curve.
    union all
    select slot, 'counts', '{{ name }} at least ' || (1::bigint << step), 1 from (
        select slot, unnest(range(least(floor(log2(greatest({{ count }}, 0.5))) + 1, 40)::bigint)) as step from slots
    )
    {% endfor %}
    union all
    select slot, 'counts', 'log occurrences per partner', 2 * ln((1 + marginal) / (1 + partners)) from slots
    union all
    select slot, 'counts', 'log share of this role', ln((1 + marginal) / (1 + greatest(total, marginal))) from slots
    -- Ratings are counted from about their mean, which a word that the lexicon does not speak of then has.
    {% for column in ["rating", "best_rating"] %}
    union all
    select slot, 'lexicon', '{{ column | replace("_", " ") }}', {{ column }} - if(side = 'base', 4, 3) from slots
    where {{ column }} is not null
    {% endfor %}
    union all
    select slot, 'meaning', meaning, 1 from slots
    where meaning is not null
)
{%- endmacro %}

{# Steps that end in `contributions`, what each feature of each slot adds to the log odds under $model,
   and in `slot_weights`, which reduces the model to one weight a slot. #}
{% macro slot_weights(pairs) -%}
{{ word_features(pairs) }},

weights as not materialized (
    select * from coded.model_weights
    where model = $model
),

contributions as not materialized (
    select
        slots.slot,
        weights.family,
        weights.feature,
        weights.weight * lemma_features.amount as contribution
    from lemma_features
    inner join weights on lemma_features.family = weights.family and lemma_features.feature = weights.feature
    inner join slots
        on lemma_features.lemma = slots.lemma and weights.relation = slots.relation and weights.side = slots.side
    union all
    select
        slots.slot,
        weights.family,
        weights.feature,
        weights.weight * slot_features.amount as contribution
    from slot_features
    inner join slots on slot_features.slot = slots.slot
    inner join weights
        on
            slots.known_relation = weights.relation and slots.side = weights.side
            and slot_features.family = weights.family and slot_features.feature = weights.feature
),

summed as (
    select
        slot,
        {{ exact_sum("contribution") }} as weight
    from contributions
    group by all
),

coefficients as (
    select
        relation,
        'base' as side,
        {% for name in PAIR_FEATURES %}
        coalesce(sum(weight) filter (feature = '{{ name }}'), 0) as per_{{ name }},
        {% endfor %}
        -{{ exact_sum("weight * centre") }} as centring
    from weights
    where side = 'pair' and family != 'list'
    group by relation
),

slot_weights as materialized (
    select
        slots.*,
        -- The lexicon's factors, if the model has a weight for them, and then the vectors'.
        list_concat(
            case when classed.weight != 0 then [
                (part * if(slots.side = 'base', 1, classed.weight))::float for part in slots.by_class
            ] end,
            vector_terms.factors
        ) as all_factors,
        case when list_dot_product(all_factors, all_factors) > 0 then all_factors end as factors,
        vector_terms.factors as vector_factors,
        {% for name in PAIR_FEATURES %}
        coefficients.per_{{ name }},
        {% endfor %}
        coalesce(summed.weight, 0) + coalesce(vector_terms.weight, 0) + coalesce(coefficients.centring, 0) as weight
    from slots
    left join summed on slots.slot = summed.slot
    left join weights as classed
        on slots.known_relation = classed.relation and classed.side = 'pair' and classed.feature = 'class_rating'
    left join vector_terms on slots.slot = vector_terms.slot
    left join coefficients on slots.known_relation = coefficients.relation and slots.side = coefficients.side
)
{%- endmacro %}

{# The lemmas and parts of speech in a corpus's pairs. #}
{% macro paired_words(corpus) -%}
select lemma, pos from {{ corpus }}.terms
where term in (select unnest([pairs.base, pairs.collocate]) from {{ corpus }}.pairs as pairs)
{%- endmacro %}

-- The sparse part of the regression's design: one row for each weight, with the lines that it applies to.
-- A line is a slot, or on the side 'pair' a candidate. The scale gives the weight its family's prior variance.
-- Reads: slot_words, word_features, pair_rows, pair_numbers, priors
with pair_cells as (
    select
        numbers.*,
        pair_rows.relation
    from (
        select position, family, feature, unnest(amounts) as amount, generate_subscripts(amounts, 1) - 1 as line
        from pair_numbers
    ) as numbers
    inner join pair_rows on numbers.line = pair_rows.place
    where not isnan(numbers.amount)
),

standards as (
    select
        position,
        avg(amount order by line) as centre,
        stddev_pop(amount order by line) as spread
    from pair_cells
    group by position
),

cells as (
    select
        slot_words.slot as line,
        slot_words.relation,
        slot_words.side,
        word_features.family,
        word_features.feature,
        word_features.amount,
        0 as position,
        0::double as centre,
        1::double as spread
    from word_features
    inner join slot_words on word_features.slot = slot_words.slot
    union all by name
    select
        pair_cells.*,
        'pair' as side,
        standards.centre,
        standards.spread
    from pair_cells
    inner join standards on pair_cells.position = standards.position
),

-- A family that is not lexical also has weights that all relations share, under the empty relation.
scaled as (
    select
        cells.* replace (unnest(if(priors.is_lexical, [cells.relation], [cells.relation, ''])) as relation),
        priors.is_lexical,
        if(cells.spread > 1e-9, sqrt(priors.variance) / cells.spread, 0) as scale
    from cells
    inner join priors on cells.side = priors.side and cells.family = priors.family
)

select
    is_lexical,
    relation,
    side,
    family,
    feature,
    centre,
    scale,
    list(line) as lines,
    list(((amount - centre) * scale)::float) as amounts
from scaled
group by is_lexical, relation, side, family, feature, centre, scale
order by relation = '', min(position), min(line), family, feature

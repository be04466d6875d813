-- A fitted regression's weights as they are stored: each relation's own, plus those that all relations share.
-- Reads: fitted
with stated as (
    select relation, side, family, feature, centre, scale * weight as weight from fitted
    union all
    select '' as relation, 'base' as side, 'relation' as family, 'intercept' as feature, 0 as centre, $offset as weight
),

whole as (
    select * from stated
    union all
    select stated.* replace (relations.relation as relation)
    from stated
    cross join (select distinct fitted.relation from fitted where fitted.relation != '') as relations
    where stated.relation = ''
),

-- The languages' mean weight moves into the intercept, so that any other language counts as average.
languages as (
    select
        relation,
        side,
        list(distinct feature) as names,
        sum(weight order by weight) / count(distinct feature) as mean
    from whole
    where family = 'language'
    group by relation, side
),

parts as (
    select * from whole
    union all
    select relation, side, 'language' as family, unnest(names) as feature, 0 as centre, -mean as weight from languages
    union all
    select relation, side, 'relation' as family, 'intercept' as feature, 0 as centre, mean as weight from languages
)

select
    relation,
    side,
    family,
    feature,
    centre,
    sum(weight order by weight) as weight
from parts
group by relation, side, family, feature, centre
order by relation, side, family, feature

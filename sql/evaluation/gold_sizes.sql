-- A gold's candidates and collocations in each relation.
select
    gold,
    language,
    relation,
    count(*) as candidates,
    count(*) filter (where label) as positives
from coded.gold_candidates
where gold = $gold
group by all
order by all

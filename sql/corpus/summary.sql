{% from "corpus/codes.sql" import family_of %}
-- The distinct pairs and the occurrences in each family.
with totals as (
    select
        {{ family_of("relation") }} as family_id,
        count(*) as pairs,
        sum(frequency)::bigint as occurrences
    from {{ corpus }}.pairs
    group by all
)

select
    relations.family as relation,
    coalesce(totals.pairs, 0) as pairs,
    coalesce(totals.occurrences, 0) as occurrences
from {{ corpus }}.relations as relations
left join totals on {{ family_of("relations.relation") }} = totals.family_id
where relations.marker is null
order by relations.relation

{% from "corpus/codes.sql" import family_of %}
-- How many occurrences each family of relations has.
select
    {{ family_of("relation") }} as family,
    sum(occurrences)::bigint as occurrences
from (select relation, count(*) as occurrences from {{ corpus }}.occurrences group by all)
group by all

{% from "corpus/codes.sql" import family_of %}
-- The families of relations that have occurrences.
select distinct {{ family_of("relation") }} as family
from (select distinct relation from {{ corpus }}.occurrences)

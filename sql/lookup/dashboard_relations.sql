{% from "corpus/codes.sql" import family_of %}
-- A corpus's relations and families, in the grammars' order.
select
    name,
    description,
    marker is not null as is_member
from {{ corpus }}.relations
order by {{ family_of("relation") }}, marker nulls first

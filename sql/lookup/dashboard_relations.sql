{% from "corpus/codes.sql" import family_of %}
{% from "corpus/collation.sql" import alphabetical %}
-- A corpus's relations and families, in the grammars' order.
select name from {{ corpus }}.relations
order by {{ family_of("relation") }}, {{ alphabetical(corpus, "marker") }} nulls first

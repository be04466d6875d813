{% from "corpus/codes.sql" import family_of %}
{% from "count/macros.sql" import add_markers %}
-- The relation that each marker names, such as obl:on. It is added if it is new.
-- Reads: spelled_markers
{{ add_markers(corpus, "spelled_markers") }};

select
    spelled_markers.number,
    relations.relation
from spelled_markers
inner join {{ corpus }}.relations as relations
    on spelled_markers.marker = relations.marker and spelled_markers.family = {{ family_of("relations.relation") }};

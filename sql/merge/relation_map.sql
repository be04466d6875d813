{% from "corpus/codes.sql" import family_of %}
{% from "count/macros.sql" import add_markers %}
{% from "merge/macros.sql" import gathered %}
{% set theirs %}
(select shard, relation, marker, {{ family_of("relation") }} as family from ({{ gathered(shards, "relations") }}))
{% endset %}
-- Gives the shards' relations their codes in the corpus. Families have the same codes everywhere, but markers do not.
-- Leaves: relation_map
{{ add_markers(corpus, theirs) }};

create or replace temp table relation_map as
select
    theirs.shard,
    theirs.relation as before,
    ours.relation as after
from {{ theirs }} as theirs
inner join {{ corpus }}.relations as ours
    on theirs.family = {{ family_of("ours.relation") }} and theirs.marker is not distinct from ours.marker;

{% from "corpus/codes.sql" import family_of %}
{% from "count/macros.sql" import add_markers %}
{% from "merge/macros.sql" import gathered, recode %}
{{ recode(corpus, shards, "terms", "term", ["lemma", "pos"]) }};

create or replace temp table shard_relations as
with relations as ({{ gathered(shards, "relations") }})

select
    shard,
    relation,
    marker,
    {{ family_of("relation") }} as family
from relations;

{{ add_markers(corpus, "shard_relations") }};

create or replace temp table relation_map as
select
    theirs.shard,
    theirs.relation as before,
    ours.relation as after
from shard_relations as theirs
inner join {{ corpus }}.relations as ours
    on theirs.family = {{ family_of("ours.relation") }} and theirs.marker is not distinct from ours.marker;

{% from "key.sql" import key %}
{% from "score/marginals.sql" import decoded %}
-- The occurrences in an annotated corpus, each with the marks that have both of its words.
-- Where a mark names its base, a pair must join a word of the base to one outside it.
-- Reads: marks
with found as (
    {{ decoded(corpus, "(select * from " ~ corpus ~ ".occurrences)") }}
)

select
    {{ key("found") }},
    marks.mark
from found
left join marks
    on
        found.sentence = marks.sentence
        and list_has_all(marks.ids, [found.base_id, found.collocate_id])
        and (
            marks.base_ids = []
            or list_contains(marks.base_ids, found.base_id) != list_contains(marks.base_ids, found.collocate_id)
        )
where found.relation in (
    select named.name from {{ corpus }}.relations as named
    where list_contains($relations, named.relation) or $relations = []
)

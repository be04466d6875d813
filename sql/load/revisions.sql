{% from "load/macros.sql" import wordings %}
-- Of the sources paired in $later and $earlier, those where the later one has at least half of the earlier one's
-- sentences. The closest come first.
with candidates as (
    select
        unnest($later) as later,
        unnest($earlier) as earlier
),

contents as materialized (
    select distinct
        source,
        wording
    from ({{ wordings(corpus, "select unnest($later || $earlier)") }})
),

sizes as (
    select
        source,
        count(*) as size
    from contents
    group by all
),

shared as (
    select
        candidates.later,
        candidates.earlier,
        count(*) as size
    from contents as revised
    inner join contents as original on revised.wording = original.wording
    inner join candidates on revised.source = candidates.later and original.source = candidates.earlier
    group by all
)

select
    shared.later,
    shared.earlier
from shared
inner join sizes on shared.earlier = sizes.source
where 2 * shared.size >= sizes.size
order by shared.size / sizes.size desc, shared.later asc, shared.earlier asc

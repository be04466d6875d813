{% from "score/scope.sql" import is_frequent, is_name %}
{% from "lookup/sketch_macros.sql" import around, profile %}
{% set collocate = "term, relation, role, partner, partner_pos" %}
-- Some terms' best collocates in each part, with their scores in the other parts too, where they have no `rank`.
-- Reads: pairs_by_part, trend_parts
with listed as (
    select * from ({{ around(corpus, "pairs_by_part", terms, relations) }})
    {% if not names %}where not {{ is_name(corpus, "if(is_base, collocate, base)") }}{% endif %}

),

ranked as (
    select
        *,
        row_number() over (
            partition by part order by {{ is_frequent() }} desc, score desc, frequency desc, partner asc, {{ collocate }}
        ) as place,
        if(place <= $top and {{ is_frequent() }}, place, null) as rank
    from ({{ profile(corpus, "listed", rankings[0], verdicts) }})
)

select
    ranked.*,
    trend_parts.value,
    trend_parts.tokens,
    ranked.frequency * 1e6::double / trend_parts.tokens as per_million
from ranked
inner join trend_parts on ranked.part = trend_parts.part
qualify count(ranked.rank) over (partition by {{ collocate }}) > 0
order by ranked.part, ranked.place

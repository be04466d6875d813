{% from "lookup/wordlist_macros.sql" import named %}
{% from "score/rankings.sql" import score %}
-- The collocates in a span, best first.
-- Reads: window_table
with ranked as (
    select
        *,
        {{ score(rankings[0], "window_table") }} as ranked_by,
        count(*) over () as total
    from window_table
    where frequency >= $min_freq
    order by ranked_by desc, frequency desc, item asc, pos asc
    {% if top is not none %}limit $top{% endif %}

)

select
    {{ named(unit, "ranked", "collocate") }},
    ranked.frequency,
    ranked.base_frequency,
    ranked.collocate_frequency,
    ranked.sample_size,
    ranked.base_frequency::double * ranked.collocate_frequency / ranked.sample_size as expected,
    {% for ranking in rankings if ranking.name != "frequency" %}
    {{ "ranked.ranked_by" if ranking == rankings[0] else score(ranking, "ranked") }} as {{ identifier(ranking.name) }},
    {% endfor %}
    {% for offset in offsets %}
    ranked.at_{{ loop.index0 }} as "{{ 'L' if offset < 0 else 'R' }}{{ offset | abs }}",
    {% endfor %}
    ranked.total
from ranked
order by ranked.ranked_by desc, ranked.frequency desc, ranked.item asc, ranked.pos asc

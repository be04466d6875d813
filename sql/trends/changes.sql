{% from "key.sql" import key %}
{% from "score/significance.sql" import with_corrected_p %}
{# A value's rank among the parts, with ties averaged, less the mean rank. #}
{% macro centred_rank(value, partition="") -%}
(rank() over ({{ partition }} order by {{ value }} asc) - rank() over ({{ partition }} order by {{ value }} desc)) / 2
{%- endmacro %}
-- What rises and falls most. The test is Spearman's, on an item's rate in each part. Its variance is that of all
-- permutations, or White's (1980) if larger, under which no single part can give a |z| much above 1.
-- The slope is that of least squares, after the highest twentieth of the rates is cut down to the next (winsorising).
-- Reads: trend_items, trend_parts
with parts as (
    select
        *,
        {{ centred_rank("time") }} as time_rank
    from trend_parts
),

rates as (
    select
        trend_items.item,
        parts.part,
        parts.time,
        parts.time_rank,
        coalesce(trend_items.frequencies[list_position(trend_items.parts, parts.part)], 0) * 1e6::double / parts.tokens as rate
    from trend_items
    cross join parts
),

ranked as (
    select
        *,
        {{ centred_rank("rate", "partition by item") }} as rate_rank,
        nth_value(rate, {{ 1 + count // 20 }}) over (
            partition by item order by rate desc rows between unbounded preceding and unbounded following
        ) as ceiling
    from rates
),

fitted as (
    select
        item,
        list(rate order by part) as rates,
        regr_slope(least(rate, ceiling), time) as slope,
        sum(rate_rank * time_rank) as covariation,
        greatest(
            sum(rate_rank ** 2) * sum(time_rank ** 2) / {{ count - 1 }}, sum((rate_rank * time_rank) ** 2)
        ) as variance,
        if(slope * covariation > 0, covariation / sqrt(variance), 0) as z
    from ranked
    group by item
),

tested as (
    select
        *,
        count(*) over () as tested,
        count(*) filter (p < $level) over () as significant
    from ({{ with_corrected_p("fitted") }})
)

select
    trend_items.kind,
    if(tested.slope > 0, 'rising', 'falling') as direction,
    {{ key() }},
    list_sum(trend_items.frequencies)::bigint as frequency,
    tested.slope,
    tested.p,
    tested.rates,
    tested.tested,
    tested.significant,
    row_number() over (partition by trend_items.kind, direction order by tested.p >= $level, abs(tested.slope) desc, {{ key() }}) as rank
from tested
inner join trend_items on tested.item = trend_items.item
where abs(tested.slope) > 1e-12
qualify rank <= $top
order by trend_items.kind asc, direction desc, rank asc

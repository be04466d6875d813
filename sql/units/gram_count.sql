{% from "units/gram_macros.sql" import keys, unpacked %}
{% set key = keys(fixed, bits) %}
-- The common sequences of one length, or the frames that are open at one place. One filler does not make a frame.
-- Reads: gram_places, grams
insert into grams by name
with counted as (
    select
        {{ key }},
        {% if listed %}
        count(*) as frequency,
        count(distinct document) as documents
        {% else %}
        sum(frequency) as frequency
        {% endif %}
    from gram_places
    group by all
){% if slot %},

filled as (
    select
        {{ key }},
        filler,
        count(*) as frequency
    from gram_places
    semi join (select * from counted where frequency >= $floor) using ({{ key }})
    group by all
),

fillings as (
    select
        {{ key }},
        count(*) as fillers,
        -- Codes are in the order of frequency and then of spelling, which settles ties.
        arg_min(filler, filler - (frequency << 32), 3) as commonest
    from filled
    group by all
    having count(*) > 1
){% endif %}

select
    [{% for offset in range(n) %}{{ unpacked(fixed, bits, offset) if offset in fixed else 0 }}, {% endfor %}] as codes,
    * exclude ({{ key }})
from counted
{% if slot %}inner join fillings using ({{ key }}){% endif %}

where counted.frequency >= $floor

{% from "subcorpus/macros.sql" import matched, number_in %}
-- The `part` that each document or sentence with a value belongs to. A part is a value or a bin of values; or, given a
-- number of `stretches`, one of so many runs of whole documents, equal in size and in the order of time.
-- Reads: described
-- Leaves: trend_places
create or replace temp table trend_places as
with dated as (
    select
        value_0,
        label,
        regexp_extract(label, '^(\d{4})[-/](\d\d?)(?:[-/](\d\d?)(?:[T ].*)?)?$', ['year', 'month', 'day']) as date,
        try_cast(
            coalesce(nullif(date['year'], ''), regexp_extract(label, '^\d\d?[./-]\d\d?[./-](\d{4})$', 1)) as double
        ) as year,
        try_cast(date['month'] as integer) as month,
        try_cast(date['day'] as integer) as day,
        {{ number_in("label") }} as number
    from (select value_0, {{ matched("value_0") if pattern else "value_0" }} as label from described group by value_0)
    where label != ''
),

binned as (
    select
        value_0,
        {% if bin == "day" %}
        year + (month - 1) / 12 + (day - 1) / 372 as time,
        printf('%d-%02d-%02d', year::integer, month, day) as value
        {% elif bin == "month" %}
        year + (month - 1) / 12 as time,
        printf('%d-%02d', year::integer, month) as value
        {% elif bin %}
        floor(coalesce(year, if(isfinite(number), number, null)) / $bin + 1e-9) * $bin as time,
        printf('%.12g', time) as value
        {% else %}
        coalesce(year, if(isfinite(number), number, null)) as time,
        coalesce(printf('%.12g', year), label) as value
        {% endif %}
    from dated
),

placed as (
    select
        described.document,
        described.sentence,
        {{ "documents" if key == "document" else "described" }}.tokens,
        binned.value,
        binned.time
    from described
    inner join binned on described.value_0 = binned.value_0
    inner join {{ corpus }}.documents as documents on described.document = documents.document
    where binned.{{ "time" if stretches else "value" }} is not null
),

shares as (
    select
        document,
        value,
        {% if stretches %}
        floor(
            (sum(sum(tokens)) over (order by time, document, value) - sum(tokens) / 2)
            * $stretches / sum(sum(tokens)) over ()
        )::integer as part
        {% else %}
        dense_rank() over (order by time nulls last, value) as part
        {% endif %}
    from placed
    group by document, value, time
    having sum(tokens) > 0
)

select
    placed.*,
    shares.part
from placed
inner join shares on placed.document = shares.document and placed.value = shares.value

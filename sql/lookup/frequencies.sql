{% from "corpus/printing.sql" import printed_within %}
{% from "corpus/text.sql" import in_order %}
{% from "lookup/cql_macros.sql" import attribute %}
{% from "lookup/wordlist_macros.sql" import per_million %}
-- The distinct matches of a query, the commonest first. Words are spelled once for each distinct run of them.
-- Given one `match`, its hits instead.
-- Reads: hits
with runs as (
    {% if longest == 1 %}
    select
        hits.*,
        [tokens.word] as words
    from {{ corpus }}.tokens as tokens
    inner join hits on tokens.position = hits.first and hits.first = hits.last
    {% else %}
    -- A word's place goes in the high bits, to sort by.
    select
        {% for name in ["sentence", "first", "last"] %}any_value(wanted.{{ name }}) as {{ name }}, {% endfor %}
        list_transform(
            list_sort(list(((wanted.position - wanted.first) << 32) | tokens.word)), lambda code: code & 4294967295
        ) as words
    from {{ corpus }}.tokens as tokens
    inner join (
        select *, unnest(range(first, last + 1)) as position from (select *, row_number() over () as hit from hits)
    ) as wanted
        on tokens.position = wanted.position
    group by wanted.hit
    {% endif %}
),

counted as materialized (
    select
        row_number() over () as run,
        words,
        count(*) as frequency
    from runs
    group by words
),

parts as (
    select
        run,
        frequency,
        unnest(words) as word,
        generate_subscripts(words, 1) as place
    from counted
),

-- A multiword token is spelled as it is written: du, not de le.
written as (
    select placed.* replace ({{ printed_within("placed") if by == "lc" else "placed.form" }} as form)
    from (
        select parts.run, parts.frequency, parts.place as id, words.*
        from parts
        inner join {{ corpus }}.words as words on parts.word = words.word
    ) as placed
    window so_far as (partition by placed.run order by placed.id)
),

spelled as (
    select
        {{ in_order(attribute(corpus, by), "id", "' '", "form != ''") }} as match,
        run,
        frequency
    from written
    group by run, frequency
    union all
    -- An optional slot may be empty.
    select
        '' as match,
        null as run,
        {{ total }} - coalesce(sum(frequency), 0) as frequency
    from counted
),

matches as (
    select
        match,
        sum(frequency)::bigint as frequency
    from spelled
    group by all
)

{% if match is defined %}
select runs.* exclude (words)
from runs
inner join counted on runs.words = counted.words
inner join spelled on counted.run = spelled.run and spelled.match = $match
union all
select * from hits
where last < first and $match = ''
{% else %}
select
    match,
    frequency,
    {{ per_million("frequency", corpus.tokens) }} as per_million,
    frequency / {{ total }} as share,
    count(*) over () as total
from matches
where frequency >= greatest($min_freq, 1)
order by frequency desc, match asc
{% if top is not none %}limit $top{% endif %}
{% endif %}

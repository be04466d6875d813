-- Adds each run of tokens, within a sentence, that has one of the wanted words at each of its places.
-- Reads: places, walked_hits
insert into walked_hits
with rarest as (
    select places.place
    from places
    inner join {{ corpus }}.word_counts as word_counts on places.word = word_counts.word
    group by places.place
    order by sum(word_counts.frequency)
    limit 1
),

-- Each step is materialised, or DuckDB might pair every token of a word with every run.
anchors as materialized (
    select places.* from places
    semi join rarest on places.place = rarest.place
),

runs as materialized (
    select
        tokens.sentence,
        tokens.position - anchors.place as first,
        first + {{ length - 1 }} as last
    from {{ corpus }}.tokens as tokens
    inner join anchors on tokens.word = anchors.word
{% if length == 1 %}
)

select * from runs
{% else %}
),

found as materialized (
    select
        wanted.sentence,
        wanted.first,
        wanted.last,
        tokens.word,
        wanted.position - wanted.first as place
    from {{ corpus }}.tokens as tokens
    inner join (select *, unnest(range(first, last + 1)) as position from runs) as wanted
        on tokens.position = wanted.position and tokens.sentence = wanted.sentence
)

select
    found.sentence,
    found.first,
    found.last
from found
semi join places on found.word = places.word and found.place = places.place
group by all
having count(*) = {{ length }}
{% endif %}

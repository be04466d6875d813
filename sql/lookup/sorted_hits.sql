{% from "corpus/collation.sql" import alphabetical %}
{% from "corpus/letters.sql" import fold %}
{% set place = {"left": "first - 1 - ", "match": "first + ", "right": "last + 1 + "}[sort] ~ step %}
-- Adds one more word to each hit's sort key, and keeps only the hits that can still be among the first $end.
-- Reads: listed_hits
-- Leaves: sorted_hits
create or replace temp table sorted_hits as
with wanted as (
    select
        *,
        {% if sort == "match" %}if({{ place }} <= last, {{ place }}, null){% else %}{{ place }}{% endif %} as position
    {% if step %}from sorted_hits{% else %}from listed_hits{% endif %}

),

beside as materialized (
    select
        wanted.sentence,
        wanted.first,
        wanted.last,
        wanted.sort_key,
        tokens.word
    from wanted
    left join {{ corpus }}.tokens as tokens on wanted.position = tokens.position and wanted.sentence = tokens.sentence
),

-- Dictionary order, in which letter case is ignored.
keyed as materialized (
    select
        groups.*,
        groups.sort_key
        || coalesce({{ alphabetical(corpus, fold(corpus, "words.form")) }}, '') || chr(1) as longer_key
    from (select sort_key, word, count(*) as hits from beside group by all) as groups
    left join {{ corpus }}.words as words on groups.word = words.word
),

kept as (
    select * from keyed
    qualify sum(hits) over (order by longer_key) - sum(hits) over (partition by longer_key) < $end
)

select
    beside.sentence,
    beside.first,
    beside.last,
    kept.longer_key as sort_key
from beside
inner join kept on beside.sort_key = kept.sort_key and coalesce(beside.word, -1) = coalesce(kept.word, -1)

{% from "count/macros.sql" import selected %}
-- Adds the words of some sentences `sign` times, unless the reader or the shards have counted them already.
-- Reads: read_counts, new_word_counts
set perfect_ht_threshold = 22; -- Codes are dense, so grouping by one needs no hashing.

create or replace table {{ corpus }}.word_counts as
with counts as (
    select * from {{ corpus }}.word_counts
    union all
    {% if read_counts is defined and read_counts %}
    select * from read_counts
    {% elif selection %}
    select
        word,
        {{ sign }} * count(*) as frequency
    from {{ corpus }}.tokens
    where {{ selected(selection) }}
    group by all
    {% else %}
    select * from new_word_counts
    {% endif %}
)

select
    word,
    sum(frequency)::bigint as frequency
from counts
group by all
having sum(frequency) > 0
order by word;

reset perfect_ht_threshold;

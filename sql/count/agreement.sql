{% from "count/macros.sql" import feature %}
-- A bit for each of a word's values of the feature $name. A word without one agrees with any other.
with valued as (
    select
        feats,
        unnest(string_split({{ feature("$name") }}, ',')) as shown
    from (select distinct feats from {{ corpus }}.words)
),

numbered as (
    select
        feats,
        1::bigint << ((dense_rank() over (order by shown) - 1) % 63) as value_bit
    from valued
    where shown != ''
)

select
    words.word,
    bit_or(numbered.value_bit) as value_bits
from {{ corpus }}.words as words
inner join numbered on words.feats = numbered.feats
group by words.word

{% from "count/macros.sql" import feature %}
-- A number for each word's value of the feature $name. A word without one agrees with any other.
with valued as (
    select
        feats,
        {{ feature("$name") }} as shown
    from (select distinct feats from {{ corpus }}.words)
),

numbered as (
    select
        feats,
        (dense_rank() over (order by shown))::integer as value_number
    from valued
    where shown != ''
)

select
    words.word,
    numbered.value_number
from {{ corpus }}.words as words
inner join numbered on words.feats = numbered.feats

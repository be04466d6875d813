-- Where runs of whole documents with about $size tokens start.
with placed as (
    select
        first_sentence,
        (sum(tokens) over (order by first_sentence) - tokens) // $size as slice
    from {{ corpus }}.documents
    where tokens > 0
)

select min(first_sentence) as first_sentence
from placed
group by slice
order by slice

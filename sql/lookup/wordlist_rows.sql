{% from "lookup/wordlist_macros.sql" import named, per_million %}
-- The listed items, with their frequencies and perhaps their documents.
-- Reads: item_documents, listed_items
with spread as (
    select
        rank,
        sum(if(open_document is null, documents, 0))::bigint + count(distinct open_document) as documents
    from item_documents
    group by all
)

select
    {{ named(unit, "listed_items") }},
    listed_items.frequency,
    {{ per_million("listed_items.frequency", corpus.tokens) }} as per_million,
    {% if documents %}spread.documents,{% endif %}
    listed_items.total
from listed_items
left join spread on listed_items.rank = spread.rank
order by listed_items.rank

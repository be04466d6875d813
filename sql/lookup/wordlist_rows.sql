{% from "lookup/wordlist_macros.sql" import named, per_million %}
{% from "score/dispersion.sql" import excess %}
-- The listed items, with their frequencies and perhaps their documents and dispersion.
-- Reads: item_documents, listed_items
with closed as (
    select rank, documents, dp from item_documents
    where open_document is null
    union all
    select
        opened.rank,
        1 as documents,
        {{ excess("sum(opened.frequency)", "listed_items.frequency", "documents.tokens", corpus.tokens) }} as dp
    from item_documents as opened
    inner join listed_items on opened.rank = listed_items.rank
    inner join {{ corpus }}.documents as documents on opened.open_document = documents.document
    group by opened.rank, opened.open_document, listed_items.frequency, documents.tokens
),

spread as (
    select
        rank,
        sum(documents)::bigint as documents,
        sum(dp) as dp
    from closed
    group by all
)

select
    {{ named(unit, "listed_items") }},
    listed_items.frequency,
    {{ per_million("listed_items.frequency", corpus.tokens) }} as per_million,
    {% if documents %}spread.documents, spread.dp,{% endif %}
    listed_items.total
from listed_items
left join spread on listed_items.rank = spread.rank
order by listed_items.rank

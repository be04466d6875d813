-- The files in which more than the share $most of the labels are $foreign, each with the commonest of those.
with uses as (
    select
        documents.source,
        links.deprel,
        list_contains($foreign, links.deprel) as is_foreign,
        count(*) as frequency
    from {{ corpus }}.token_codes as tokens
    inner join {{ corpus }}.links as links on tokens.link = links.link
    inner join {{ corpus }}.sentences as sentences on tokens.sentence = sentences.sentence
    inner join {{ corpus }}.documents as documents on sentences.document = documents.document
    where links.deprel is not null and links.head is not null
    group by all
)

select
    coalesce(any_value(sources.name), 'a file') as file_name,
    (list(uses.deprel order by uses.frequency desc, uses.deprel asc) filter (uses.is_foreign))[:5] as labels
from uses
left join coded.sources as sources on uses.source = sources.source and sources.corpus_id = {{ corpus.owner_id }}
group by uses.source
having sum(uses.frequency) filter (uses.is_foreign) > $most * sum(uses.frequency)
order by uses.source

{% from "corpus/text.sql" import printed %}
-- The text's words in order, as they are written.
select
    sources.name as source,
    tokens.sentence,
    coded.sent_id(sentences.comments) as sent_id,
    links.id,
    {{ printed("words") }} as written,
    links.space_after
from {{ corpus }}.tokens as tokens
inner join {{ corpus }}.words as words on tokens.word = words.word
inner join {{ corpus }}.links as links on tokens.link = links.link
inner join {{ corpus }}.sentences as sentences on tokens.sentence = sentences.sentence
inner join {{ corpus }}.documents as documents on sentences.document = documents.document
inner join coded.sources as sources on documents.source = sources.source
order by tokens.position

{% from "corpus/text.sql" import document_metadata, in_order, sentence_texts %}
-- One row for each document: from one `# newdoc` to the next, else a whole file.
-- doc_id: The source's label for the document, if any.
-- sentences: The number of sentences.
-- tokens: The number of syntactic words.
-- metadata: The document's fields, such as metadata['genre'].
-- text: Its sentences, one a line.

{% for corpus in corpora %}
select
    {{ literal(corpus.name) }} as corpus,
    documents.document,
    coded.doc_id(documents.comments) as doc_id,
    sources.name as source,
    documents.sentences,
    documents.tokens,
    {{ document_metadata("documents.comments", "corpora.sentence_fields") }} as metadata,
    texts.text
from {{ corpus }}.documents as documents
inner join coded.sources as sources on documents.source = sources.source and sources.corpus_id = {{ corpus.owner_id }}
inner join coded.corpora as corpora on sources.corpus_id = corpora.corpus_id
left join (
    select
        sentences.document,
        {{ in_order("lines.text", "lines.sentence", "chr(10)") }} as text
    from ({{ sentence_texts(corpus) }}) as lines
    inner join {{ corpus }}.sentences as sentences on lines.sentence = sentences.sentence
    group by sentences.document
) as texts on documents.document = texts.document
{{ "union all" if not loop.last }}
{% endfor %}

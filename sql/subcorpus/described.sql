{% from "corpus/comments.sql" import OF_DOCUMENT, key_and_value, with_equals_signs %}
{% from "subcorpus/macros.sql" import folder_of, line_of %}
{% set of_documents = {
    "doc_id": "coded.doc_id(documents.comments)",
    "source": "sources.name",
    "file": "parse_filename(sources.name)",
    "document": "documents.document::varchar",
} %}
{% set of_sentences = {"sent_id": "coded.sent_id(comments)", "sentence": "sentence::varchar"} %}
{% set commented = fields | reject("in", of_documents) | reject("in", of_sentences) | list %}
-- Each sentence, and each empty document, with value_0, value_1 and so on for the fields: its own value, else its
-- document's, else ''. Documents up to `after_document` are left out. Unless `with_sentences`, every document
-- has one row, as if it were empty.
-- Leaves: described
create or replace temp table described as
with document_lines as materialized (
    select
        {% for field in fields %}
        {% if field in of_documents %}
        {{ of_documents[field] }} as found_{{ loop.index0 }},
        {% elif field not in of_sentences %}
        -- A plain comment at the top of a document does not describe all of it if later sentences have the field too.
        if(
            (
                select list_contains(corpora.sentence_fields, {{ bind(field) }}) from coded.corpora as corpora
                where corpora.corpus_id = {{ corpus.owner_id }}
            ),
            {{ line_of("documents.comments", bind(field), OF_DOCUMENT, field.isascii()) }},
            {{ line_of("documents.comments", bind(field), OF_DOCUMENT ~ "?", field.isascii()) }}
        ) as found_{{ loop.index0 }},
        {% endif %}
        {% endfor %}
        {% if "folder" in fields %}{{ folder_of("sources.name") }} as folder,{% endif %}
        documents.document
    from {{ corpus }}.documents as documents
    inner join coded.sources as sources
        on documents.source = sources.source and sources.corpus_id = {{ corpus.owner_id }}
    where documents.document > $after_document
),

sentence_lines as materialized (
    select
        {% for field in fields if field not in of_documents %}
        {% set place = fields.index(field) %}
        {{ of_sentences.get(field) or line_of("comments", bind(field), "", field.isascii()) }} as found_{{ place }},
        {% endfor %}
        sentence,
        document,
        tokens
    from {{ corpus }}.sentences
    where document > $after_document and {{ with_sentences }}
){{ "," if commented }}

{% for field in commented %}
{% set place = fields.index(field) %}
parsed_{{ place }} as materialized (
    select
        line,
        if(line = '', null, {{ key_and_value(with_equals_signs("line")) }}['value']) as value
    from (
        select found_{{ place }} as line from document_lines
        union
        select found_{{ place }} as line from sentence_lines
    )
){{ "," if not loop.last }}
{% endfor %}

select
    {% for field in fields %}
    coalesce(
        {% if field in of_documents %}document_lines.found_{{ loop.index0 }}
        {% elif field in of_sentences %}sentence_lines.found_{{ loop.index0 }}
        {% else %}own_{{ loop.index0 }}.value, inherited_{{ loop.index0 }}.value{% endif %},
        {% if field == "folder" %}document_lines.folder,{% endif %}
        ''
    ) as value_{{ loop.index0 }},
    {% endfor %}
    document_lines.document,
    sentence_lines.sentence,
    coalesce(sentence_lines.tokens, 0) as tokens
from document_lines
{% for field in commented %}
{% set place = fields.index(field) %}
left join parsed_{{ place }} as inherited_{{ place }} on document_lines.found_{{ place }} = inherited_{{ place }}.line
{% endfor %}
left join sentence_lines on document_lines.document = sentence_lines.document
{% for field in commented %}
{% set place = fields.index(field) %}
left join parsed_{{ place }} as own_{{ place }} on sentence_lines.found_{{ place }} = own_{{ place }}.line
{% endfor %}

-- Gives the documents and sentences of the raw texts in `renamed` the labels of their new names.
-- Reads: renamed
{% for table in ["sentences", "repeated_sentences"] %}
update {{ corpus }}.{{ table }}
set
    comments = replace(
        {{ table }}.comments,
        '# sent_id = ' || replace(renamed.before, ' ', '_') || '.',
        '# sent_id = ' || replace(renamed.after, ' ', '_') || '.'
    )
from {{ corpus }}.documents as documents
inner join renamed on documents.source = renamed.source
where {{ table }}.document = documents.document;
{% endfor %}

update {{ corpus }}.documents
set
    comments = replace(
        documents.comments, '# newdoc id = ' || renamed.before || chr(10), '# newdoc id = ' || renamed.after || chr(10)
    )
from renamed
where documents.source = renamed.source;

-- Gives the documents and sentences of the raw texts in `renamed` the labels of their new names.
-- A row's label has its number after the name, and a row with an id of its own keeps that.
-- Reads: renamed
create or replace temporary table relabelled as
select
    documents.document,
    renamed.before,
    renamed.after
from {{ corpus }}.documents as documents
inner join renamed on documents.source = renamed.source
where
    regexp_full_match(coded.doc_id(documents.comments), regexp_escape(renamed.before) || '(-[0-9]+)*')
    and not contains(documents.comments, '# meta::id = ');

{% for table in ["sentences", "repeated_sentences"] %}
update {{ corpus }}.{{ table }}
set
    comments = replace(
        {{ table }}.comments,
        '# sent_id = ' || replace(relabelled.before, ' ', '_'),
        '# sent_id = ' || replace(relabelled.after, ' ', '_')
    )
from relabelled
where {{ table }}.document = relabelled.document;
{% endfor %}

update {{ corpus }}.documents
set
    comments = replace(
        documents.comments, '# newdoc id = ' || relabelled.before, '# newdoc id = ' || relabelled.after
    )
from relabelled
where documents.document = relabelled.document;

drop table relabelled;

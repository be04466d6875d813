{% from "subcorpus/macros.sql" import key_of %}
-- Puts comments in front of those of each document of the sources in `named`, in place of any put there before:
-- its row's in `listed`, if there is a table, and its source's. Gives the number of documents that this changes.
-- Reads: described, listed, named
with revised as (
    select
        documents.document,
        {% if key_fields %}coalesce(listed.comments, '') || {% endif %}named.comments
        || regexp_replace(documents.comments, '^(?:#\tmeta::[^\n]*\n)*', '') as comments
    from {{ corpus }}.documents as documents
    inner join named on documents.source = named.source
    {% if key_fields %}
    left join (
        select
            document,
            arg_min({{ key_of(key_fields, key_fields) }}, coalesce(sentence, 0)) as key
        from described
        group by document
    ) as keys on documents.document = keys.document
    left join listed on keys.key = listed.key
    {% endif %}
)

update {{ corpus }}.documents
set comments = revised.comments
from revised
where documents.document = revised.document and documents.comments != revised.comments

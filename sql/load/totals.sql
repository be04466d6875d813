{% from "count/macros.sql" import selected %}
{% from "load/macros.sql" import opening_fields %}
-- A field in the comments that open a document describes the document, unless later sentences have it too.
-- Sentences before the selection need another look only if it brings a new field.
set variable opening_fields = ({{ opening_fields(corpus, "true") }});

set variable earlier_fields = ({{ opening_fields(corpus, "first_sentence < " ~ selection.first) }});

set variable sentence_fields = (
    select list(distinct field)
    from (
        select
            unnest(
                regexp_extract_all(comments, '(?m)^#[ \t]*(' || getvariable('opening_fields') || ')[ \t:=]', 1)
            ) as field
        from {{ corpus }}.sentences
        where
            getvariable('opening_fields') != ''
            and not {{ corpus.parent_id is not none }}
            and (
                {{ selected(selection) }}
                or getvariable('opening_fields') is distinct from getvariable('earlier_fields')
            )
            and sentence not in (select coalesce(documents.first_sentence, 0) from {{ corpus }}.documents as documents)
    )
);

update coded.corpora
set
    language = coalesce($language, language),
    documents = totals.documents,
    sentences = totals.sentences,
    tokens = totals.tokens,
    missing_lemmas = (
        select coalesce(sum(word_counts.frequency), 0)
        from {{ corpus }}.word_counts as word_counts
        inner join {{ corpus }}.words as words on word_counts.word = words.word
        where words.lemma_missing
    ),
    sentence_fields = list_sort(
        list_distinct(list_concat({{ 'sentence_fields' if selection.first else '[]' }}, getvariable('sentence_fields')))
    ),
    program_version = $version,
    updated_at = make_timestamp(epoch_us(now()))
from (
    select
        count(*) as documents,
        coalesce(sum(sentences), 0) as sentences,
        coalesce(sum(tokens), 0) as tokens
    from {{ corpus }}.documents
) as totals
where corpus_id = {{ corpus.id }};

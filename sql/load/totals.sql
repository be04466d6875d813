{% from "count/macros.sql" import selected %}
{% from "load/macros.sql" import opening_fields %}
-- A field in the comments that open a document describes the document, unless later sentences have it too.
-- Sentences before the selection need another look only if it brings a new field.
set variable opening_fields = ({{ opening_fields(corpus, "true") }});

set variable earlier_fields = ({{ opening_fields(corpus, "first_sentence < " ~ selection.first) }});

set variable sentence_fields = []::varchar[];

-- The first few sentences mostly settle it, and then the others need not be read.
{% for most in [10000, none] %}
set variable sought = nullif(
    array_to_string(
        list_filter(
            getvariable('opening_fields'),
            lambda field: field not in list_transform(getvariable('sentence_fields'), lambda seen: regexp_escape(seen))
        ),
        '|'
    ),
    ''
);

set variable sentence_fields = getvariable('sentence_fields') || (
    select coalesce(list(distinct field), [])
    from (
        select unnest(regexp_extract_all(comments, '(?m)^#[ \t]*(' || getvariable('sought') || ')[ \t:=]', 1)) as field
        from (
            select
                sentence,
                if(regexp_matches(getvariable('sought'), '[^ -~]'), nfc_normalize(comments), comments) as comments
            from {{ corpus }}.sentences
            where {{ selected(selection) }} or getvariable('opening_fields') != getvariable('earlier_fields')
            {% if most %}limit {{ most }}{% endif %}

        )
        where
            getvariable('sought') is not null
            and not {{ corpus.parent_id is not none }}
            and sentence not in (select coalesce(documents.first_sentence, 0) from {{ corpus }}.documents as documents)
    )
);
{% endfor %}

with totals as (
    select
        count(*) as documents,
        coalesce(sum(sentences), 0) as sentences,
        coalesce(sum(tokens), 0) as tokens
    from {{ corpus }}.documents
)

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
from totals
where corpus_id = {{ corpus.id }};

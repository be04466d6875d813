{% from "corpus/comments.sql" import OF_DOCUMENT, key_and_value, with_equals_signs %}
{% from "subcorpus/macros.sql" import folder_of, is_field, unlabelled %}
{% set block = "hash(" ~ unlabelled("comments") ~ ")" %}
-- How many values each field has, how many sentences have one, and the commonest. As in described.sql, a sentence has
-- its own value, else its document's. Comments repeat, so each distinct block of them is parsed once.
with comments as materialized (
    select
        false as of_document,
        comments,
        count(*) as sentences,
        false as has_empty_document
    from {{ corpus }}.sentences
    group by comments
    union all
    select
        true as of_document,
        comments,
        sum(sentences)::bigint as sentences,
        bool_or(sentences = 0) as has_empty_document
    from {{ corpus }}.documents
    group by comments
),

blocks as materialized (
    select
        of_document,
        {{ unlabelled("comments") }} as content,
        hash(content) as block,
        sum(sentences)::bigint as sentences,
        bool_or(has_empty_document) as has_empty_document
    from comments
    group by all
),

lines as materialized (
    select
        * exclude (content),
        unnest(string_split(content, chr(10))) as line,
        generate_subscripts(string_split(content, chr(10)), 1) as place
    from blocks
),

parsed as materialized (
    select
        line,
        {{ key_and_value(with_equals_signs("line")) }} as parts,
        regexp_matches(line, '^\x{FEFF}?#\s*{{ OF_DOCUMENT }}') as is_marked,
        parts['key'] in (
            select unnest(corpora.sentence_fields) from coded.corpora as corpora
            where corpora.corpus_id = {{ corpus.owner_id }}
        ) as recurs
    from (select distinct line from lines)
),

-- The first line of a key counts. A plain one does not describe its document if later sentences have the key too.
given as materialized (
    select
        lines.of_document,
        lines.block,
        lines.sentences,
        lines.has_empty_document,
        parsed.parts['key'] as field,
        parsed.recurs,
        arg_min(parsed.parts['value'], lines.place) as value
    from lines
    inner join parsed on lines.line = parsed.line
    where
        {{ is_field("parsed.parts['key']") }}
        and if(lines.of_document, parsed.is_marked or not parsed.recurs, not parsed.is_marked)
    group by all
),

-- The comments of sentences that have a value of their own for a field that documents have too. Often there are none.
overriding as materialized (
    select
        block,
        field
    from given
    where not of_document and field in (select inherited.field from given as inherited where inherited.of_document)
),

meetings as (
    select
        {{ block | replace("comments", "documents.comments") }} as document_block,
        {{ block | replace("comments", "sentences.comments") }} as sentence_block,
        count(*) as sentences
    from {{ corpus }}.sentences as sentences
    inner join {{ corpus }}.documents as documents on sentences.document = documents.document
    where sentences.comments in (
        select own.comments from comments as own
        where {{ block | replace("comments", "own.comments") }} in (select overriding.block from overriding)
    )
    group by all
),

-- Each value with the sentences that have it, less those that override it. Ids and files count as fields too.
shares as (
    select field, of_document and not recurs as of_document, value, sentences, has_empty_document from given
    union all by name
    select given.field, given.value, -meetings.sentences as sentences
    from meetings
    inner join overriding on meetings.sentence_block = overriding.block
    inner join given on meetings.document_block = given.block and overriding.field = given.field and given.of_document
    union all by name
    select
        * exclude (comments),
        if(of_document, 'doc_id', 'sent_id') as field,
        if(of_document, coded.doc_id(comments), coded.sent_id(comments)) as value
    from comments
    union all by name
    select
        sizes.*,
        true as of_document,
        true as is_place,
        unnest(['source', 'file', 'folder']) as field,
        unnest([sources.name, parse_filename(sources.name), {{ folder_of("sources.name") }}]) as value
    from (
        select source, sum(sentences)::bigint as sentences, bool_or(sentences = 0) as has_empty_document
        from {{ corpus }}.documents
        group by all
    ) as sizes
    inner join coded.sources as sources on sizes.source = sources.source and sources.corpus_id = {{ corpus.owner_id }}
),

counted as (
    select
        field,
        value,
        bool_or(of_document) as of_document,
        sum(sentences)::bigint as sentences,
        value != '' and (sum(sentences) > 0 or bool_or(has_empty_document)) as is_used
    from shares
    -- A corpus may have a field `folder` of its own.
    where is_place is null or field not in (select given.field from given)
    group by field, value
)

select
    field,
    if(bool_or(of_document), 'document', 'sentence') as level,
    count(*) filter (is_used) as distinct_values,
    sum(sentences) filter (is_used)::bigint as sentences,
    array_to_string(
        list_transform(
            min_by(value, (-sentences, value), 3) filter (is_used),
            lambda one: if(length(one) > 30, left(one, 29) || '…', one)
        ),
        ', '
    ) as commonest
from counted
group by field
having distinct_values > if(field = 'folder', 1, 0)
order by level, lower(field), field

{% from "corpus/comments.sql" import key_and_value, with_equals_signs %}
-- What the warehouse holds, and how it was made. Each corpus also has a schema of its own: see corpus/create.sql.
create schema if not exists coded;

create table if not exists coded.format as
select {{ format_version }} as version;

-- With many corpora, a public view is a union of the views here, each of which covers a few.
create schema if not exists coded_parts;

-- A hash of what each view, the measures and the tables were defined from, so that a write can leave them alone.
create table if not exists coded.published (
    name varchar not null,
    fingerprint varchar not null
);

create table if not exists coded.corpora (
    corpus_id integer not null,
    corpus varchar not null,
    language varchar,
    parent_id integer,
    selection varchar,
    has_tokens boolean default true,
    documents bigint default 0,
    sentences bigint default 0,
    tokens bigint default 0,
    missing_lemmas bigint default 0,
    -- Fields seen on a document's first sentence that also occur later, and so describe sentences.
    sentence_fields varchar[] default [],
    program_version varchar,
    updated_at timestamp,
    dedupes boolean default false
);

create table if not exists coded.grammars (
    corpus_id integer not null,
    grammar_id integer not null,
    grammar varchar not null,
    definition varchar not null,
    lowercase boolean not null,
    arabic_spelling boolean not null
);

-- Lemmas that a corpus's language spells otherwise than its files do, by which older judgements and golds find them.
-- A row without a `word` is for a verb with a particle or a reflexive pronoun.
create table if not exists coded.respellings (
    corpus_id integer not null,
    word integer,
    former varchar not null,
    lemma varchar not null
);

-- Each content that a corpus has read, under the name of the first file that has it. `format` is that of the time.
create table if not exists coded.sources (
    corpus_id integer not null,
    source integer not null,
    name varchar not null,
    path varchar,
    opening varchar not null,
    digest varchar not null,
    options varchar not null,
    program_version varchar,
    loaded_at timestamp,
    format integer
);

-- Each file of a corpus. Identical files share a source. `versions` has a hash for each name and content that the
-- file has had, by which a merge knows it, and `changed_at` is when it got its content, in microseconds.
create table if not exists coded.files (
    corpus_id integer not null,
    source integer not null,
    name varchar not null,
    path varchar,
    is_copy boolean not null,
    versions varchar[] not null,
    changed_at bigint not null
);

-- A lemma as a grammar spells it. Arabic follows Saif and Aziz (2011): no vowel marks or tatweel, one alef,
-- and a final ta marbuta written as ha.
create or replace macro coded.normalise(lemma, lowercase, arabic_spelling) as
case
    when arabic_spelling
        then regexp_replace(
            translate(
                regexp_replace(
                    case when lowercase then lower(lemma) else lemma end,
                    '(.)[\x{064B}-\x{065F}\x{0670}\x{0640}]+', '\1', 'g'
                ),
                'أإآٱ', 'اااا'
            ),
            'ة( |$)', 'ه\1', 'g'
        )
    when lowercase then lower(lemma)
    else lemma
end;

-- Comment lines as a map: `# key = value`, `# key: value`, or a key and one more word. The first of a key counts.
-- `# meta::genre` and `# newdoc genre` both give `genre`, and `# newdoc id` gives `id`.
create or replace macro coded.metadata(comments) as
list_transform(
    [
        list_filter(
            list_transform(
                string_split({{ with_equals_signs("comments") }}, chr(10)),
                lambda line: {{ key_and_value("line") }}
            ),
            lambda field: field.key != ''
        )
    ],
    lambda fields: map_from_entries(
        list_select(
            fields,
            list_filter(
                range(1, len(fields) + 1),
                lambda place: list_position(list_transform(fields, lambda field: field.key), fields[place].key) = place
            )
        )
    )
)[1];

-- Most comments open with the id, which is then cut out several times faster than a pattern would find it.
create or replace macro coded.sent_id(comments) as
nullif(
    nfc_normalize(
        case
            when regexp_matches(comments, '^# sent_id = \w(?:[^\n]*\w)?\n')
                then split_part(comments, chr(10), 1)[13:]
            else regexp_extract(comments, '(?m)^\x{FEFF}?#[ \t]*sent_id[ \t=:]+(.*?)[ \t\r]*$', 1)
        end
    ),
    ''
);

-- The id in `# newdoc id = x`, `# newdoc_id = x` or `# newdoc = x`.
create or replace macro coded.doc_id(comments) as
nullif(
    nfc_normalize(
        regexp_extract(comments, '(?mi)^\x{FEFF}?#[ \t]*newdoc(?:[ _]id\b[ \t=:]*|[ \t]*=[ \t]*)(.*?)[ \t\r]*$', 1)
    ),
    ''
);

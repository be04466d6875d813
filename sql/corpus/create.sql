{% from "corpus/packing.sql" import pair_columns, packed with context %}
-- The coded tables of one corpus. Codes are only meaningful within it.
create schema if not exists {{ corpus }};

-- Each distinct word. surface is how it is printed if not as its form: a multiword token's text on its first word,
-- and empty on its others.
create table if not exists {{ corpus }}.words (
    word integer not null,
    form varchar not null{{ packed("fsst") }},
    lemma varchar not null{{ packed("fsst") }},
    upos varchar not null{{ packed("dictionary") }},
    xpos varchar{{ packed("dictionary") }},
    feats varchar{{ packed("dictionary") }},
    surface varchar{{ packed("dictionary") }},
    lemma_missing boolean not null
);

create table if not exists {{ corpus }}.word_counts (
    word integer not null,
    frequency bigint not null
);

-- Each distinct combination of what a token has besides its word. Writing a column costs as much as parsing it,
-- so tokens keep one code for all four.
create table if not exists {{ corpus }}.links (
    link integer not null,
    id integer not null,
    head integer,
    deprel varchar,
    space_after boolean not null
);

create table if not exists {{ corpus }}.token_codes (
    sentence integer not null{{ packed("rle") }},
    word integer not null{{ packed("bitpacking") }},
    link integer not null{{ packed("bitpacking") }}
);

-- Tokens are stored in text order, so neighbours have consecutive positions. Rebuilding the file renumbers
-- positions: never store one.
create view if not exists {{ corpus }}.tokens as
select
    rowid as position,
    sentence,
    word,
    link
from {{ corpus }}.token_codes;

create table if not exists {{ corpus }}.sentences (
    sentence integer not null,
    document integer not null,
    tokens integer not null,
    comments varchar not null{{ packed("fsst") }}
);

-- What --dedupe has set aside. A repeat comes back when the sentence that it repeats is gone.
create table if not exists {{ corpus }}.repeated_sentences as
select * from {{ corpus }}.sentences where false;

create table if not exists {{ corpus }}.repeated_tokens as
select * from {{ corpus }}.token_codes where false;

-- Documents seldom fill a row group, so their comments would be compressed last of all, and on one core.
create table if not exists {{ corpus }}.documents (
    document integer not null,
    source integer not null,
    first_sentence integer,
    sentences bigint not null,
    tokens bigint not null,
    comments varchar not null{{ packed("uncompressed") }}
);

create table if not exists {{ corpus }}.invalid (
    source integer not null,
    line bigint not null,
    cause varchar not null
);

-- Lemmas as the grammars normalise them, with their part of speech.
create table if not exists {{ corpus }}.terms (
    term integer not null,
    lemma varchar not null,
    pos varchar not null
);

-- A relation's code is its family's number times 2^32, plus a number for its marker. The row without a marker
-- describes the family.
create table if not exists {{ corpus }}.relations (
    relation bigint not null,
    name varchar not null,
    family varchar not null,
    marker varchar,
    grammar_id integer not null,
    kind varchar not null,
    base_end varchar not null,
    unordered boolean not null,
    description varchar not null,
    base_heading varchar not null,
    collocate_heading varchar not null
);

-- Each verb with a particle or a reflexive pronoun, and each preposition of several words: the id of its last part,
-- its own term, and the term of the whole.
create table if not exists {{ corpus }}.phrasal_verbs (
    grammar_id integer not null,
    sentence integer not null,
    id integer not null,
    particle_id integer not null,
    verb integer not null,
    term integer not null
);

create table if not exists {{ corpus }}.occurrences (
    relation bigint not null{{ packed("rle") }},
    base integer not null{{ packed("bitpacking") }},
    collocate integer not null{{ packed("bitpacking") }},
    document integer not null{{ packed("bitpacking") }},
    sentence integer not null{{ packed("bitpacking") }},
    base_id integer not null{{ packed("bitpacking") }},
    collocate_id integer not null{{ packed("bitpacking") }}
);

-- Sorted by base within each family.
create table if not exists {{ corpus }}.pairs ({{ pair_columns() }});

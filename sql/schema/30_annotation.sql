-- Annotation rounds. They name pairs as text and have no corpus_id, so they outlive load, count and drop.
create schema if not exists coded_rounds;

-- `choice` is the options that chose the candidates, as JSON.
create table if not exists coded_rounds.rounds (
    round varchar not null,
    number integer not null,
    selection varchar not null,
    choice varchar not null,
    labels varchar[] not null,
    meanings varchar[] not null,
    annotators varchar[] not null,
    created_at timestamp not null
);

-- What the candidates were counted under, to find them again in a source file.
create table if not exists coded_rounds.grammars (
    round varchar not null,
    language varchar,
    grammar varchar not null,
    definition varchar not null
);

-- In a blind comparison, a candidate is a headword with two lists of collocates, and its other word is an ellipsis.
create table if not exists coded_rounds.candidates (
    round varchar not null,
    id varchar not null,
    corpus varchar not null,
    language varchar,
    relation varchar not null,
    base varchar not null,
    collocate varchar not null,
    ranking_a varchar,
    list_a varchar[],
    list_b varchar[]
);

-- The n-best lists of a pooled round, as they were when it began. A list over all relations has no list_relation.
create table if not exists coded_rounds.pools (
    round varchar not null,
    language varchar,
    list_relation varchar,
    ranking varchar not null,
    rank integer not null,
    relation varchar not null,
    base varchar not null,
    collocate varchar not null
);

-- An import deletes nothing: it sets replaced_at. The annotator `review` has the final word.
-- `copies` are the files that had these answers when they were last imported.
create table if not exists coded_rounds.judgements (
    round varchar not null,
    id varchar not null,
    annotator varchar not null,
    label varchar,
    lexical_function varchar,
    comment varchar,
    path varchar not null,
    imported_at timestamp not null,
    replaced_at timestamp,
    copies varchar[]
);

-- Each round's judgements under Garcia's rule: see annotation/adjudicate.sql. Stored so that look-ups stay quick.
create table if not exists coded_rounds.outcomes (
    round varchar not null,
    number integer not null,
    id varchar not null,
    corpus varchar not null,
    language varchar,
    relation varchar not null,
    base varchar not null,
    collocate varchar not null,
    verdict varchar not null,
    is_final boolean not null,
    votes integer not null,
    lexical_function varchar
);

-- What is left of each dropped round, so that its sheets do not fit a later round of the same name.
create table if not exists coded.dropped_rounds (
    name_hash varchar not null,
    first_id varchar not null
);

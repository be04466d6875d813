-- Word vectors and trained models. A model is numbers in tables, so using one runs no code of its author's.
create table if not exists coded.embeddings (
    embedding varchar not null,
    source varchar not null,
    -- The same for any two embeddings whose vectors can stand in for each other.
    space varchar not null,
    dimensions integer not null,
    updated_at timestamp not null
);

-- An empty pos stands for any part of speech.
create table if not exists coded.vectors (
    embedding varchar not null,
    lemma varchar not null,
    pos varchar not null,
    vector float[] not null
);

create table if not exists coded.models (
    model varchar not null,
    kind varchar not null,
    golds varchar[] not null,
    relations varchar[] not null,
    labels bigint not null,
    positives bigint not null,
    calibrated boolean not null,
    from_corpus boolean not null,
    vector_source varchar,
    space varchar,
    settings varchar not null,
    program_version varchar not null
);

-- What a model was trained on. A pair is a hash (ranking/_trained.sql), so that a dropped gold leaves no words here.
create table if not exists coded.model_labels (
    model varchar not null,
    pair ubigint not null,
    label boolean not null
);

-- A feature adds weight × (value - centre). The empty relation serves those that the model has no labels for.
create table if not exists coded.model_weights (
    model varchar not null,
    relation varchar not null,
    side varchar not null,
    family varchar not null,
    feature varchar not null,
    centre double not null,
    weight double not null
);

create table if not exists coded.model_arrays (
    model varchar not null,
    relation varchar not null,
    name varchar not null,
    shape integer[] not null,
    numbers float[] not null
);

-- All that a model says about one word of a corpus in one role. A base's row also has the relation's coefficients.
-- Sample sizes stay with the pairs, since any append changes them.
create table if not exists coded.word_weights (
    model varchar not null,
    corpus_id integer not null,
    relation varchar not null,
    side varchar not null,
    lemma varchar not null,
    pos varchar not null,
    marginal double not null,
    weight double not null,
    factors float[],
    per_seen double,
    per_frequency double,
    per_log_dice double,
    per_mi double,
    per_t_score double,
    per_delta_p_collocate double,
    per_delta_p_base double,
    -- Of all that the row was worked out from (ranking/stale_lemmas.sql).
    fingerprint ubigint
);

-- The language and the vectors that a corpus's words were weighed with (ranking/_weighed.sql).
create table if not exists coded.weighed (
    model varchar not null,
    corpus_id integer not null,
    fingerprint varchar not null
);

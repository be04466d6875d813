-- The user's own lexicons, each named after its language.
create table if not exists coded.lexicons (
    lexicon varchar not null
);

-- A row rates a collocate in a pattern, or else a noun.
create table if not exists coded.lexicon_entries (
    lexicon varchar not null,
    pattern varchar not null,
    collocate varchar not null,
    preposition varchar not null,
    bases varchar not null,
    noun varchar not null,
    classes varchar not null,
    rating varchar not null,
    function varchar not null
);

-- The entries in force for the language of each corpus (lexicon/in_force.sql), so that the file stands alone.
create table if not exists coded.ratings (
    language varchar not null,
    pattern varchar not null,
    word varchar not null,
    reflexive varchar,
    preposition varchar not null,
    classes varchar not null,
    rating integer not null,
    function varchar,
    is_own boolean not null,
    fingerprint varchar not null
);

-- Stores a user's entries for a language, which has none.
-- Reads: entries
insert into coded.lexicons values ($name);

insert into coded.lexicon_entries by name
select
    *,
    $name as lexicon
from entries;

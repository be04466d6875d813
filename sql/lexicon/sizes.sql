-- How many words each language's lexicon rates.
-- Reads: ratings
select
    language,
    count(distinct [pattern, word, preposition]) filter (pattern != 'noun') as collocates,
    count(*) filter (pattern = 'noun') as nouns,
    count(*) filter (is_own) as own_rows
from ratings
group by language
order by language

-- Some terms in order. Of an unordered pair, the base is the word that comes first.
-- Reads: paired
select term
from {{ corpus }}.terms
where term in (select paired.term from paired)
order by lemma, pos

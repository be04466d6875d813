-- The term of each word that a grammar may pair, and the conditions that it meets.
-- Reads: spelled
select
    spelled.word,
    terms.term,
    spelled.meets
from spelled
inner join {{ corpus }}.terms as terms on spelled.lemma = terms.lemma and spelled.pos = terms.pos

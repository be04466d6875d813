{% from "count/macros.sql" import add_terms %}
-- The term that each word with parts stands for. It is added if it is new.
-- Reads: joined_words
{{ add_terms(corpus, "joined_words") }};

select
    joined_words.number,
    terms.term
from joined_words
inner join {{ corpus }}.terms as terms on joined_words.lemma = terms.lemma and joined_words.pos = terms.pos;

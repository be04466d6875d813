-- The sentences with a word that every hit needs.
-- Reads: query_words
-- Leaves: query_sentences
create or replace temp table query_sentences as
select sentence from {{ corpus }}.tokens
where word {% if membership == "not in" %}not {% endif %}in (select query_words.word from query_words)

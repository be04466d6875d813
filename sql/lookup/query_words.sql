-- The words that tell which tokens a query needs.
-- Reads: chosen
-- Leaves: query_words
create or replace temp table query_words as
select word from chosen

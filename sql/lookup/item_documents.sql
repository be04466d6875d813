-- A place for what wordlist_documents.sql finds in each slice of the corpus.
-- Leaves: item_documents
create or replace temp table item_documents (
    rank integer, documents bigint, open_document integer, frequency bigint, dp double
)

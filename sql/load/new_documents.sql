-- A place for the documents of a load until their sizes are known.
-- Leaves: new_documents
create or replace temp table new_documents (document integer, source integer, comments varchar, implicit boolean)

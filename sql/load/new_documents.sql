-- Leaves `new_documents`, a place for the documents of a load until their sizes are known.
create or replace temp table new_documents (document integer, source integer, comments varchar, implicit boolean)

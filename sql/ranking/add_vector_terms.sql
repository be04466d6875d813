-- Adds some slots to vector_terms. A word without a vector has no factors.
-- Reads: new_terms, vector_terms
insert into vector_terms
select slot, weight, case when has_vector then factors end as factors from new_terms

-- An empty table for what each slot's vector adds: a weight, and factors to multiply by those of a pair's other word.
-- Leaves: vector_terms
create or replace temp table vector_terms (slot bigint, weight double, factors float[])

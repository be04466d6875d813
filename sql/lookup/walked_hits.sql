-- A place for the hits that a query's automaton finds.
-- Leaves: walked_hits
create or replace temp table walked_hits (sentence integer, first bigint, last bigint)

-- A place for the occurrences of some pairs or units. pair_add_occurrences.sql fills it.
-- Leaves: pair_occurrences
create or replace temp table pair_occurrences (sentence integer, first_id integer, last_id integer)

-- Each run of words that fits a pattern. term_add_places.sql fills it.
-- Leaves: term_places
create or replace temp table term_places (
    items integer[], words integer[], shape varchar, before varchar, after varchar, document integer,
    sentence integer, start integer
)

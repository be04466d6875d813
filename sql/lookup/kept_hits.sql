-- The hits in some sentences, or outside them.
-- Reads: hits
-- Leaves: kept_hits
create or replace temp table kept_hits as
select * from hits
where sentence {{ "not" if outside }} in ({{ sentences }})

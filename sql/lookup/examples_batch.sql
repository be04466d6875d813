-- Takes one batch of the wanted pairs, and lists their relations.
-- Reads: every_wanted
-- Leaves: wanted
create or replace temp table wanted as
select * from every_wanted
where pair >= $first and pair < $end;

select distinct relation from wanted

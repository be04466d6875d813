-- Takes one batch of the wanted pairs, and says where the occurrences of each of $terms can be.
-- Reads: every_wanted
-- Leaves: wanted
create or replace temp table wanted as
select * from every_wanted
where pair >= $first and pair < $end;

select
    if(list_contains($terms::integer[], base), 'base', 'collocate') as side,
    list(distinct if(side = 'base', base, collocate)) as terms,
    list(distinct relation) as relations
from wanted
where len($terms::integer[]) > 0
group by side

-- Gives a filtered corpus the pairs that have just been counted, unless it has them.
-- Reads: pairs_by_part
insert into {{ corpus }}.pairs
select pairs_by_part.* exclude (part) from pairs_by_part -- noqa: RF02
anti join {{ corpus }}.pairs using (relation, base, collocate) -- noqa: ST07

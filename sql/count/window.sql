-- Counts the pairs of nodes and the words around them. `is_first` marks a pair's first occurrence in its document.
-- Reads: found, partial_counts
insert into partial_counts
select
    {{ family.first }} as relation,
    base,
    collocate,
    count(*) as frequency,
    {{ "0" if open_document is not none else "sum(is_first)" }} as documents,
    {{ literal(open_document) }}::integer as open_document
from found
group by base, collocate
order by base

-- Takes back the document that an occurrence would add to its pair, if an earlier one has added it or may have.
-- The first and the last document of a slice may go on in another.
-- Reads: partial_counts, repeats
insert into partial_counts
select
    relation,
    base,
    collocate,
    0 as frequency,
    -count(*) as documents,
    if(document in ($first, $last), document, null) as open_document
from repeats
group by all

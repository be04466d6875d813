-- The stored links, as a reader gives them, so that they keep their codes.
select
    link,
    id,
    space_after::integer as space,
    coalesce(head, -1) as head,
    coalesce(deprel, '_') as deprel
from {{ corpus }}.links

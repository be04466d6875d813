-- Stores each new combination of what a token has besides its word.
-- Reads: arriving
insert into {{ corpus }}.links
select
    link,
    id,
    nullif(head, -1) as head,
    if(trim(deprel) in ('', '_'), null, nfc_normalize(trim(deprel))) as deprel,
    space_after
from arriving

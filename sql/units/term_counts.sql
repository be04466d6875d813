{% set content = "('" ~ tags.NOUN ~ "', '" ~ tags.PROPN ~ "', '" ~ tags.ADJ ~ "')" %}
-- The candidates: how often each occurs, how widely, and how often next to a noun or an adjective.
-- Reads: term_places
-- Leaves: term_counts
create or replace temp table term_counts as
select
    row_number() over () as candidate,
    items,
    count(*) as frequency,
    count(distinct document) as documents,
    count(*) filter (before in {{ content }}) as preceded,
    count(*) filter (after in {{ content }}) as followed,
    count(*) filter (before not in {{ content }} and after not in {{ content }}) as alone
from term_places
semi join (select items from term_places group by all having count(*) >= $min_freq) using (items)
group by items
having count(distinct document) >= $min_docs

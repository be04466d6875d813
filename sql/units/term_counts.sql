{% set content = "('" ~ tags.NOUN ~ "', '" ~ tags.PROPN ~ "', '" ~ tags.ADJ ~ "')" %}
-- The candidates: how often each occurs, how widely, and how often next to a noun or an adjective.
-- Reads: term_places
-- Leaves: term_counts
create or replace temp table term_counts as
with common as (
    select items from term_places
    group by items
    having count(*) >= $min_freq
),

common_places as (
    select term_places.* from term_places
    semi join common on term_places.items = common.items
)

select
    row_number() over () as candidate,
    items,
    count(*) as frequency,
    count(distinct document) as documents,
    count(*) filter (before in {{ content }}) as preceded,
    count(*) filter (after in {{ content }}) as followed,
    count(*) filter (before not in {{ content }} and after not in {{ content }}) as alone
from common_places
group by items
having count(distinct document) >= $min_docs

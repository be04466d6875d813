-- The words of each way in which a candidate is written and tagged. `opens` tells that it begins a sentence.
-- Reads: term_counts, term_places
-- Leaves: term_variants
create or replace temp table term_variants as
with variants as (
    select
        row_number() over () as variant,
        term_counts.candidate,
        term_places.words,
        term_places.shape,
        term_places.before = '^' as opens,
        count(*) as weight
    from term_places
    inner join term_counts on term_places.items = term_counts.items
    group by term_counts.candidate, term_places.words, term_places.shape, opens
)

select
    * exclude (words, shape),
    unnest(words) as word,
    generate_subscripts(words, 1) as id,
    shape[3 * id] = ' ' as space_after
from variants

-- Our own tables and views in `stored`, and whether each is small enough to copy.
select
    table_schema,
    table_name,
    table_schema in ('coded', 'coded_rounds')
    and table_name not in ('vectors', 'word_weights', 'model_arrays', 'gold_candidates') as is_small
from information_schema.tables
where table_catalog = 'stored' and regexp_full_match(table_schema, 'coded(_[1-9]\d*|_rounds)?')

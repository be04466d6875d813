-- The tables whose full names match $pattern.
select schema_name || '.' || table_name as name
from duckdb_tables()
where database_name = 'warehouse' and regexp_full_match(schema_name || '.' || table_name, $pattern)

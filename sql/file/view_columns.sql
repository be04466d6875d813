-- The columns of the public views in $names.
select
    table_name as view_name,
    list(column_name) as column_names
from duckdb_columns()
where database_name = 'warehouse' and schema_name = 'main' and list_contains($names, table_name)
group by table_name

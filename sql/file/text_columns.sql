-- The columns that hold text in the $named tables and schemas of the $original file, whether each is a list, and
-- whether the warehouse still has it.
select
    columns.schema_name,
    columns.table_name,
    columns.column_name,
    columns.data_type like '%]' as is_list,
    bool_or(columns.database_name = 'warehouse') as remains
from duckdb_columns() as columns
where
    columns.table_oid in (select tables.table_oid from duckdb_tables() as tables)
    and columns.data_type like '%VARCHAR%'
    and list_has_any(
        $named, [columns.schema_name, columns.table_name, columns.schema_name || '.' || columns.table_name]
    )
    and not list_contains($routine, columns.column_name)
group by all
having bool_or(columns.database_name = $original)

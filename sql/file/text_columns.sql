-- The columns of a database's tables that hold text, and whether each is a list.
select
    columns.schema_name,
    columns.table_name,
    columns.column_name,
    columns.data_type like '%]' as is_list
from duckdb_columns() as columns
inner join duckdb_tables() as tables on columns.table_oid = tables.table_oid
where
    tables.database_name = $database
    and columns.database_name = $database
    and columns.data_type like '%VARCHAR%'
    and not list_contains($routine, columns.column_name)
order by tables.estimated_size

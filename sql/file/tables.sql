-- Each table of a database, with the columns that hold data, its foreign keys, and the sequences in its defaults.
with stored as (
    select
        table_oid,
        list(column_name order by column_index) filter (not is_generated) as column_names,
        flatten(list(regexp_extract_all(lower(column_default), 'nextval\(''(?:[^'']*\.)?"?([^''"]*)', 1))) as sequences
    from duckdb_columns()
    where database_name = $database
    group by all
),

keys as (
    select
        table_oid,
        list(
            { 'parent': referenced_table, 'own': constraint_column_names, 'referenced': referenced_column_names }
        ) as foreign_keys
    from duckdb_constraints()
    where database_name = $database and constraint_type = 'FOREIGN KEY'
    group by all
)

select
    tables.schema_name,
    tables.table_name,
    stored.column_names,
    coalesce(keys.foreign_keys, []) as foreign_keys,
    stored.sequences
from duckdb_tables() as tables
inner join stored on tables.table_oid = stored.table_oid
left join keys on tables.table_oid = keys.table_oid
where tables.database_name = $database
order by tables.table_oid

-- Everything that has a name in a database, whoever made it. Indexes are left to their tables.
with objects as (
    select 'table' as kind, database_name, schema_name, table_name as name from duckdb_tables()
    union all
    select 'view' as kind, database_name, schema_name, view_name as name from duckdb_views()
    where not internal
    union all
    select 'sequence' as kind, database_name, schema_name, sequence_name as name from duckdb_sequences()
    union all
    select 'type' as kind, database_name, schema_name, type_name as name from duckdb_types()
    where not internal
    union all
    select distinct
        if(function_type = 'macro', 'macro', 'macro table') as kind,
        database_name,
        schema_name,
        function_name as name
    from duckdb_functions()
    where not internal
)

select
    kind,
    schema_name,
    name
from objects
where database_name = $database
order by all

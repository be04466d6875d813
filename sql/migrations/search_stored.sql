-- Lets queries find the user's own tables, views and macros in `stored`.
set variable own_schemas = (
    select string_agg('stored."' || replace(schema_name, '"', '""') || '"', ',')
    from duckdb_schemas()
    where database_name = 'stored' and not regexp_full_match(schema_name, 'coded(_\d+|_rounds|_parts)?|measure')
);

set search_path = 'warehouse.main,' || getvariable('own_schemas');  -- noqa: PRS

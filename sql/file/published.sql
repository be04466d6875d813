-- The fingerprint of each view that is still there, and of the $measures. A user's table has none.
select
    name,
    fingerprint
from coded.published
where name in (
    select if(views.schema_name = 'main', '', views.schema_name || '.') || views.view_name from duckdb_views() as views
    where views.database_name = 'warehouse' and views.schema_name in ('main', 'coded_parts')
    union all
    select $measures from duckdb_schemas() as schemas
    where schemas.database_name = 'warehouse' and schemas.schema_name = 'measure'
)
union all
select
    table_name as name,
    'table' as fingerprint
from duckdb_tables()
where database_name = 'warehouse' and schema_name = 'main'

-- Whether one of some columns of the original file has a value that the warehouse's column, if that remains, lacks.
select count(*) > 0 as is_lost
from (
    {% for schema, table, column, is_list, remains in columns %}
    {% set value = ("unnest(%s)" if is_list else "%s") % identifier(column) %}
    select 1 from (
        select {{ value }} as content from {{ original }}.{{ identifier(schema) }}.{{ identifier(table) }}
        {% if remains %}
        except
        select {{ value }} as content from warehouse.{{ identifier(schema) }}.{{ identifier(table) }}
        {% endif %}
    )
    where content is not null
    {{ "union all" if not loop.last }}
    {% endfor %}
)

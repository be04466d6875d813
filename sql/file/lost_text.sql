-- Whether a column of the original file has a value that the warehouse's column, if that remains, lacks.
{% set value = ("unnest(%s)" if is_list else "%s") % identifier(column) %}
select count(content) > 0 as is_lost
from (
    select {{ value }} as content from {{ original }}.{{ identifier(schema) }}.{{ identifier(table) }}
    {% if remains %}
    except
    select {{ value }} as content from warehouse.{{ identifier(schema) }}.{{ identifier(table) }}
    {% endif %}
)

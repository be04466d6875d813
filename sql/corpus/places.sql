-- The distinct places in a column of `table`, which for a gold is a list.
select distinct {{ "unnest(sources)" if column == "sources" else column }} as place
from {{ table }}
where {{ column }} is not null{% for name, value in row.items() %} and {{ name }} = {{ bind(value) }}{% endfor %}


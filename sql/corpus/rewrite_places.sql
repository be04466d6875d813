-- Replaces each place in $before by the one in $after, in a column of `table`.
update {{ table }}
{% if column == "sources" %}
set sources = list_transform(sources, lambda place: ($after::varchar[])[list_position($before::varchar[], place)])
where true
{% else %}
set path = moved.after
from (select unnest($before::varchar[]) as before, unnest($after::varchar[]) as after) as moved
where path = moved.before
{% endif %}
    {% for name, value in row.items() %} and {{ name }} = {{ bind(value) }}{% endfor %}


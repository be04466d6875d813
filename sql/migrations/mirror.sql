-- Repeats the `tables` of `stored` in the present database.
{% for schema, table, is_small in tables %}
create schema if not exists {{ schema }};

create {{ "table" if is_small else "view" }} {{ schema }}.{{ identifier(table) }} as
select * from stored.{{ schema }}.{{ identifier(table) }};
{% endfor %}

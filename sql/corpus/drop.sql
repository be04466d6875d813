-- Removes a corpus's schema, and its rows in the shared `tables`.
drop schema {{ corpus }} cascade;

{% for table in tables %}
delete from coded.{{ identifier(table) }}
where corpus_id = {{ corpus.id }};
{% endfor %}

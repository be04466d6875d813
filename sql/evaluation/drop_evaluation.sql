-- Removes an evaluation and its tables' rows.
delete from coded.evaluations
where evaluation = $evaluation;

{% for table in tables %}
delete from coded.evaluation_{{ table }}
where evaluation = $evaluation;
{% endfor %}

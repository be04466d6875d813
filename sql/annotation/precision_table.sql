-- Saif and Aziz's Table 3: one row a list, and one column for each n. `precision` is the whole list's.
-- Reads: precisions
select
    language,
    relation,
    ranking,
    {% for n in reached %}
    any_value(precisions.precision) filter (n = {{ bind(n) }}) as precision_{{ n | int }},
    {% endfor %}
    max(n) as candidates,
    arg_max_null(precisions.precision, n) as precision,
    arg_max(doubt, n) as doubt,
    arg_max(unjudged, n) as unjudged
from precisions
group by language, relation, ranking
order by language, relation, list_position($rankings, ranking)

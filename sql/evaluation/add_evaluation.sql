-- Stores an evaluation. Python passes in each of its tables, as new_results and so on.
insert into coded.evaluations
values ($evaluation, $golds, $corpora, $rankers, $per_headword, $seed, $version, timezone('UTC', now()));

{% for table in tables %}
insert into coded.evaluation_{{ table }} by name
select
    $evaluation as evaluation,
    *
from new_{{ table }};
{% endfor %}

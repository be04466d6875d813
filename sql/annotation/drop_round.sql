-- Removes a round, and keeps only what makes the ids of a later round of this name differ from its own.
insert into coded.dropped_rounds
select
    md5($round) as name_hash,
    min(id) as first_id
from coded_rounds.candidates
where round = $round;

{% for table in ["rounds", "grammars", "candidates", "pools", "judgements", "outcomes"] %}
delete from coded_rounds.{{ table }}
where round = $round;
{% endfor %}

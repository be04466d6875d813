{% from "score/marginals.sql" import decoded %}
-- The pairs that a gold is scored from, as text, for rankers to draw on. A number tells each gold's from the others'.
-- Leaves: reference_pairs
{% if copy %}
create or replace temp table reference_pairs{{ number }} as
{% else %}
create or replace temp view reference_pairs{{ number }} as
{% endif %}
{{ decoded(corpus, pairs) }}

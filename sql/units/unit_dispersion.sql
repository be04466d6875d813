{% from "score/dispersion.sql" import dispersion %}
-- The DP of each unit.
-- Reads: unit_places
select
    unit,
    dp
from ({{ dispersion(corpus, "unit_places", "unit") }})

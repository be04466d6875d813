-- One row for each file that a gold standard was read from.
{% include "evaluation/glossary.sql" %}
-- path: Where the file lay, from the warehouse's folder.

select
    gold,
    unnest(sources) as path
from coded.golds

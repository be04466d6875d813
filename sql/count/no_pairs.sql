{% from "corpus/packing.sql" import pair_columns with context %}
-- An empty table of pairs.
create or replace table {{ target }} ({{ pair_columns() }})

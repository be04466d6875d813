-- A place for what window_counts.sql finds in each slice of the corpus.
-- Leaves: window_parts
create or replace temp table window_parts (
    word integer,
    in_spans bigint,
    {% for offset in offsets %}
    at_{{ loop.index0 }} bigint,
    {% endfor %}
    in_hits bigint
)

-- The places where a sequence of one length may be common. gram_add_places.sql fills it.
-- Leaves: gram_places
create or replace temp table gram_places (
    {% for offsets in fixed | batch(63 // bits) %}key_{{ loop.index }} bigint, {% endfor %}
    {% if slot %}filler integer, {% endif %}
    {{ "document" if listed else "frequency" }} integer
)

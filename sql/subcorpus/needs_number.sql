{% from "subcorpus/macros.sql" import number_in %}
-- Whether a field has only numbers, while the $bound that it is compared with is none.
-- Reads: described
select bool_and({{ number_in("value_%d" % place) }} is not null) as needs_number
from described
where {{ number_in("$bound") }} is null and value_{{ place }} != ''

{% from "units/gram_macros.sql" import packed %}
-- The places of one slice. A sequence that is only a part of those listed needs no documents, so it is summed at once.
-- Reads: gram_places, laid_out
insert into gram_places
select
    {{ packed(fixed, bits) }}
    {% if slot %}item_{{ slot }} as filler,{% endif %}
    {{ "document" if listed else "count(*) as frequency" }}
from laid_out
{% if not listed %}group by all{% endif %}

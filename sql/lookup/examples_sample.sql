{% from "lookup/examples_macros.sql" import drawn, lot, wanted_occurrences %}
{% from "units/unit_macros.sql" import sampled_units %}
-- Up to $size occurrences of each wanted pair, always the same ones. `marked` has the ids of the pair's words.
-- Without a `batch`, they are those of units.
-- Reads: unit_places, wanted, window_occurrences
-- Leaves: sampled
create or replace temp table sampled as
{% if batch is none %}
{{ sampled_units(corpus) }}
{% else %}
with kept as (
    select * from ({{ wanted_occurrences(corpus, batch) }}) as found
    where {{ drawn("found", "frequency") }}
    qualify row_number() over (partition by pair order by {{ lot("found") }}, sentence, base_id, collocate_id) <= $size
)

select
    kept.pair,
    kept.sentence,
    kept.base_id,
    kept.collocate_id,
    list_sort(
        list_distinct([kept.base_id, kept.collocate_id, base_verbs.particle_id, collocate_verbs.particle_id])
    ) as marked
from kept
{% for end in ["base", "collocate"] %}
left join {{ corpus }}.phrasal_verbs as {{ end }}_verbs
    on
        kept.sentence = {{ end }}_verbs.sentence
        and kept.{{ end }}_id = {{ end }}_verbs.id
        and kept.{{ end }} = {{ end }}_verbs.term
{% endfor %}
{% endif %}

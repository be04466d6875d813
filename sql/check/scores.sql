{% from "key.sql" import key %}
{% from "lexicon/_collocability.sql" import collocability, evidence, lexical_function, lexicon_joins %}
-- Each pair of the text, with what the reference corpus and the lexicon say of it. The corpus need not have it.
-- Reads: text_pairs
-- Leaves: text_scores
create or replace temp table text_scores as
with keyed as (
    select distinct
        {{ key("text_pairs") }},
        relations.relation as relation_code,
        bases.term as base_code,
        collocates.term as collocate_code
    from text_pairs
    left join {{ corpus }}.relations as relations on text_pairs.relation = relations.name
    {% for end in ["base", "collocate"] %}
    left join {{ corpus }}.terms as {{ end }}s
        on text_pairs.{{ end }} = {{ end }}s.lemma and text_pairs.{{ end }}_pos = {{ end }}s.pos
    {% endfor %}
),

{% for end in ["base", "collocate"] %}
{{ end }}_totals as (
    select distinct relation, {{ end }}, {{ end }}_frequency from {{ corpus }}.pairs
    where {{ end }} in (select keyed.{{ end }}_code from keyed)
),

{% endfor %}
sizes as (select distinct relation, sample_size from {{ corpus }}.pairs),

counted as (
    select
        keyed.*,
        coalesce(pairs.frequency, 0) as frequency,
        coalesce(base_totals.base_frequency, 0) as base_frequency,
        coalesce(collocate_totals.collocate_frequency, 0) as collocate_frequency,
        coalesce(sizes.sample_size, 0) as sample_size
    from keyed
    left join {{ corpus }}.pairs as pairs
        on keyed.relation_code = pairs.relation and keyed.base_code = pairs.base and keyed.collocate_code = pairs.collocate
    {% for end in ["base", "collocate"] %}
    left join {{ end }}_totals
        on keyed.relation_code = {{ end }}_totals.relation and keyed.{{ end }}_code = {{ end }}_totals.{{ end }}
    {% endfor %}
    left join sizes on keyed.relation_code = sizes.relation
)

select
    counted.*,
    case when counted.frequency > 0 then measure.log_dice(
        counted.frequency, counted.base_frequency, counted.collocate_frequency, counted.sample_size
    ) end as log_dice,
    case when $is_rated then {{ collocability("counted") }} end as collocability,
    {{ lexical_function() }} as function,
    patterned.lexicon_pattern as pattern,
    {{ evidence("rating", "counted") }} as rating,
    {{ evidence("base_rating", "counted") }} as base_rating
from counted
{{ lexicon_joins("counted", "$language") }}

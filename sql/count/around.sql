{% from "corpus/codes.sql" import family_of, summed_over %}
{% from "lookup/words_macros.sql" import among %}
{% macro sample(end, row) %}{{ summed_over(families, row ~ ".relation", literal(end)) }}{% endmacro %}
{% set unordered = families | selectattr("relation.unordered") | list %}
-- The rows that count/pairs.sql would give the pairs of some terms in each part of a corpus, without counting the others.
-- `parts` gives each `key`, a document or a sentence, its `part`.
-- Leaves: pairs_by_part
create or replace temp table pairs_by_part as
with placed as not materialized (
    select
        parts.part,
        occurrences.relation,
        occurrences.base,
        occurrences.collocate,
        occurrences.document
    from {{ corpus }}.occurrences as occurrences
    inner join {{ parts }} as parts on occurrences.{{ key }} = parts.{{ key }}
),

counts as materialized (
    select
        part,
        relation,
        base,
        collocate,
        count(*) as frequency,
        count(distinct document) as documents
    from placed
    where {{ among("base", terms) }} or {{ among("collocate", terms) }}
    group by all
),

cells as not materialized (
    select part, relation, base, collocate from placed
    {% for family in unordered %}
    union all
    select part, relation, collocate as base, base as collocate from placed
    where relation between {{ family.first }} and {{ family.last }} and base != collocate
    {% endfor %}
),

{% for end in ["base", "collocate"] %}
{{ end }}_totals as (
    select
        cells.part,
        {{ sample(end, "cells") }} as summed_over,
        cells.{{ end }},
        count(*) as frequency
    from cells
    semi join counts on cells.{{ end }} = counts.{{ end }} and {{ sample(end, "cells") }} = {{ sample(end, "counts") }}
    group by all
),
{% endfor %}

sizes as (
    select
        part,
        {{ family_of("relation") }} as family,
        count(*) as sample_size
    from cells
    group by all
)

select
    counts.part,
    counts.relation,
    counts.base,
    counts.collocate,
    counts.frequency,
    base_totals.frequency as base_frequency,
    collocate_totals.frequency as collocate_frequency,
    sizes.sample_size,
    counts.documents
from counts
{% for end in ["base", "collocate"] %}
inner join {{ end }}_totals
    on
        counts.part = {{ end }}_totals.part
        and counts.{{ end }} = {{ end }}_totals.{{ end }}
        and {{ sample(end, "counts") }} = {{ end }}_totals.summed_over
{% endfor %}
inner join sizes on counts.part = sizes.part and {{ family_of("counts.relation") }} = sizes.family

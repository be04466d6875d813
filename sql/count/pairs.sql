{% from "count/macros.sql" import selected %}
{% set relation = family.relation %}
{% set own = "relation between %d and %d" % (family.first, family.last) %}
{# Grouping by a constant costs nothing. #}
{% set code = "relation" if relation.is_family else family.first ~ "::bigint as relation" %}
-- The pairs of one sample with their marginals (Evert 2008), before any threshold. Counts add and subtract.
-- They are those of the selected sentences' occurrences, or else those in `partial_counts`. Unless they are to be
-- `summed` here by document, which is slower, `partial_counts` has the occurrences that add no document.
-- Reads: partial_counts
insert into {{ target }}
with changes as (
    {% if selection and summed %}
    select
        {{ code }},
        base,
        collocate,
        sum(frequency)::bigint as frequency,
        count(*) as documents
    from (
        select {{ code }}, base, collocate, document, count(*) as frequency from {{ corpus }}.occurrences
        where {{ own }} and {{ selected(selection) }}
        group by all
    )
    group by all
    {% else %}
    {% if selection %}
    select relation, base, collocate, 1 as frequency, 1 as documents from {{ corpus }}.occurrences
    where {{ own }} and {{ selected(selection) }}
    union all
    {% endif %}
    select relation, base, collocate, frequency, documents from partial_counts
    where {{ own }}
    {% if not summed %}
    union all
    select relation, base, collocate, 0 as frequency, count(distinct open_document) as documents from partial_counts
    where {{ own }} and open_document is not null
    group by all
    {% endif %}
    {% endif %}
),

terms_of_sum as (
    select * replace ({{ sign }} * frequency as frequency, {{ sign }} * documents as documents) from changes
    {% if start %}
    union all
    select relation, base, collocate, frequency, documents from {{ start }}
    where {{ own }}
    {% endif %}
),

-- What is stored and summed already is quicker to read again than to copy.
counts as {{ "not " if summed and not (selection or start) }}materialized (
    {% if summed and not start %}
    select * from terms_of_sum
    {% else %}
    select
        {{ code }},
        base,
        collocate,
        sum(frequency)::bigint as frequency,
        greatest(sum(documents), 1)::bigint as documents
    from terms_of_sum
    group by all
    having sum(frequency) > 0
    {% endif %}
),

-- The sample's whole table. An unordered pair stands in it both ways round.
cells as (
    select * from counts
    {% if relation.unordered %}
    union all
    select * replace (collocate as base, base as collocate) from counts
    where base != collocate
    {% endif %}
),

-- In a family, the marker is part of one word: "on table" and "under table" have marginals of their own.
{% for end in ["base", "collocate"] %}
{{ end }}_totals as (
    select
        {{ "relation," if relation.marked == end }}
        {{ end }},
        sum(frequency)::bigint as frequency
    from cells
    group by all
){{ "," if not loop.last }}
{% endfor %}

select
    counts.relation,
    counts.base,
    counts.collocate,
    counts.frequency,
    base_totals.frequency as base_frequency,
    collocate_totals.frequency as collocate_frequency,
    (select sum(totals.frequency)::bigint from base_totals as totals) as sample_size,
    counts.documents
from counts
{% for end in ["base", "collocate"] %}
inner join {{ end }}_totals
    on counts.{{ end }} = {{ end }}_totals.{{ end }}
    {% if relation.marked == end %} and counts.relation = {{ end }}_totals.relation{% endif %}

{% endfor %}
{# The windows of a whole text come in this order, and the joins keep it. #}
{% if selection or start or not summed %}order by counts.base{% endif %}

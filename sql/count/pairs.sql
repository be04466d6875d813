{% from "corpus/codes.sql" import family_of, summed_over %}
{% from "count/macros.sql" import selected %}
{% set own = "relation between %d and %d" % (families[0].first, families[-1].last) %}
{% set is_alone = families | length == 1 %}
{# Grouping by a constant costs nothing. #}
{% set code = families[0].first ~ "::bigint" if is_alone and not families[0].relation.is_family else "relation" %}
{% set split_ends = [families[0].relation.marked] if is_alone else ["base", "collocate"] %}
{% set unordered = families | selectattr("relation.unordered") | list %}
-- The pairs of a run of samples with their marginals (Evert 2008), before any threshold. Counts add and subtract.
-- They are those of the selected sentences' occurrences, and those in `partial_counts`. If it `has_repeats`, that table
-- takes back the occurrences that add no document, which is quicker than grouping them all by document.
-- If it `is_whole`, it has one row for each pair, in the order of their bases, and nothing is to be added to it.
-- Reads: partial_counts
insert into {{ target }}
with changes as (
    {% if selection and has_repeats %}
    select relation, base, collocate, 1 as frequency, 1 as documents from {{ corpus }}.occurrences
    where {{ own }} and {{ selected(selection) }}
    {% elif selection %}
    select {{ code }} as relation, base, collocate, count(*) as frequency, 1 as documents from {{ corpus }}.occurrences
    where {{ own }} and {{ selected(selection) }}
    group by {{ code }}, base, collocate, document
    {% endif %}
    {% if has_repeats or not selection %}
    {{ "union all" if selection }}
    select relation, base, collocate, frequency, documents from partial_counts
    where {{ own }}
    {% if not is_whole %}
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
counts as {{ "not " if is_whole }}materialized (
    {% if is_whole %}
    select * from terms_of_sum
    {% else %}
    select
        {{ code }} as relation,
        base,
        collocate,
        sum(frequency)::bigint as frequency,
        greatest(sum(documents), 1)::bigint as documents
    from terms_of_sum
    group by all
    having sum(frequency) > 0
    {% endif %}
),

-- Each sample's whole table. An unordered pair stands in it both ways round.
cells as not materialized (
    select * from counts
    {% if unordered %}
    union all
    select * replace (collocate as base, base as collocate) from counts
    where base != collocate and {{ family_of("relation") }} in ({{ unordered | join(", ", "first") }})
    {% endif %}
),

-- In a family, the marker is part of one word: "on table" and "under table" have marginals of their own.
{% for end in ["base", "collocate"] %}
{{ end }}_totals as (
    select
        {{ summed_over(families, "relation", literal(end)) if end in split_ends else families[0].first ~ "::bigint" }}
            as summed_over,
        {{ end }},
        sum(frequency)::bigint as frequency
    from cells
    group by all
),
{% endfor %}

sizes as (
    select
        {{ family_of("summed_over") }} as family,
        sum(frequency)::bigint as sample_size
    from base_totals
    group by all
)

-- Given inner joins, the planner might first join the totals to each other.
select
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
left join {{ end }}_totals
    on
        counts.{{ end }} = {{ end }}_totals.{{ end }}
        {% if end in split_ends %}
        and {{ summed_over(families, "counts.relation", literal(end)) }} = {{ end }}_totals.summed_over
        {% endif %}
{% endfor %}
left join sizes on {{ family_of("counts.relation") }} = sizes.family
{% if not is_whole %}order by {{ "sizes.family, " if not is_alone }}counts.base{% endif %}

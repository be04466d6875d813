{% from "corpus/codes.sql" import family_of, summed_over %}
{% from "lookup/sketch_macros.sql" import around, profile %}
{% from "score/significance.sql" import with_corrected_p %}
{% set list = "relation, role" %}
{% set ranking = rankings[0] %}
{# The pairs of several terms as those of one, with the marginals that it would have. #}
{% macro as_one(term, pairs, families) -%}
with summed as (
    select
        relation,
        role,
        heading,
        if(is_base, collocate, base) as partner,
        sum(frequency)::bigint as frequency,
        max(documents) as documents,
        max(if(is_base, collocate_frequency, base_frequency)) as partner_frequency,
        max(sample_size) as sample_size
    from ({{ pairs }})
    group by all
),

totalled as (
    select
        *,
        role != 'collocate' as is_base,
        sum(frequency) over (partition by role, {{ summed_over(families, "relation", "role") }})::bigint as own_frequency
    from summed
)

select
    * exclude (partner),
    relation as relation_code,
    if(is_base, {{ term }}, partner) as base,
    if(is_base, partner, {{ term }}) as collocate,
    if(is_base, own_frequency, partner_frequency) as base_frequency,
    if(is_base, partner_frequency, own_frequency) as collocate_frequency
from totalled
{%- endmacro %}
{# Signed G² for a count's share of its list on the two sides, after taking something from each. #}
{% macro share_test(count, less_first, less_second) -%}
measure.log_likelihood(
    first_{{ count }} - {{ less_first }},
    first_{{ count }}_total - {{ less_first }},
    first_{{ count }} + second_{{ count }} - {{ less_first }} - {{ less_second }},
    first_{{ count }}_total + second_{{ count }}_total - {{ less_first }} - {{ less_second }}
)
{%- endmacro %}
-- Two profiles side by side: the best collocates of each, from those of the first alone to those of the second alone.
with
{% for side in sides %}
{% set pairs = around(side.corpus, side.corpus ~ ".pairs", side.terms | map(attribute="code") | list, none) %}
{{ side.name }}_pairs as ({{ as_one(side.term.code, pairs, families[loop.index0]) if side.twins else pairs }}),

{{ side.name }}_profile as ({{ profile(side.corpus, side.name ~ "_pairs", ranking, verdicts) }}),
{% endfor %}

paired as (
    select
        relation,
        role,
        partner,
        partner_pos,
        coalesce(first_profile.heading, second_profile.heading) as heading,
        {{ family_of("coalesce(first_profile.relation_code, second_profile.relation_code)") }} as family,
        coalesce(first_profile.frequency, 0) as first_frequency,
        coalesce(second_profile.frequency, 0) as second_frequency,
        {% for side in sides %}
        coalesce({{ side.name }}_profile.documents, 0) as {{ side.name }}_documents,
        sum({{ side.name }}_frequency) over (partition by {{ list }}) as {{ side.name }}_frequency_total,
        sum({{ side.name }}_documents) over (partition by {{ list }}) as {{ side.name }}_documents_total,
        {% endfor %}
        first_profile.score as first_score,
        second_profile.score as second_score
    from first_profile
    full join second_profile using (relation, role, partner, partner_pos) -- noqa: ST07
),

-- A name stays if its list also has the word as a noun, since the sides may only be tagged differently.
frequent as (
    select
        *,
        {{ not names }} and partner_pos = 'PROPN'
        and not bool_or(partner_pos = 'NOUN') over (partition by {{ list }}, lower(partner)) as is_hidden
    from paired
    {% if chosen is not none %}where list_contains($chosen, relation){% endif %}

    qualify greatest(first_frequency, second_frequency) >= $min_freq
),

-- Whether a collocate has a larger share of one side's list: by G² on tokens, and also on documents, with one of that
-- side's documents set aside. The weaker evidence counts, so that no single document can decide.
by_tokens as materialized (
    select
        *,
        {{ share_test("frequency", 0, 0) }} as evidence
    from frequent
),

tested as (
    select
        *,
        sign(evidence) * {{ share_test("documents", "(evidence > 0)::integer", "(evidence < 0)::integer") }} as support,
        sqrt(greatest(0, least(abs(evidence), support))) as z
    from by_tokens
),

kept as (
    select
        *,
        sum(first_frequency + second_frequency) over (partition by {{ list }}, is_hidden) as list_frequency,
        min(family) over (partition by {{ list }}) as list_family
    from ({{ with_corrected_p("tested") }})
    qualify
        is_hidden
        {% for side in sides %}
        or (
            {{ side.name }}_frequency >= $min_freq
            and row_number() over (
                partition by {{ list }}, is_hidden
                order by
                    {{ side.name }}_frequency >= $min_freq desc, {{ side.name }}_score desc,
                    {{ side.name }}_frequency desc, partner asc, partner_pos asc
            ) <= $top
        )
        {% endfor %}
)

select
    heading,
    relation,
    role,
    partner as collocate,
    partner_pos as collocate_pos,
    case when second_frequency = 0 then 'first' when first_frequency = 0 then 'second' else 'both' end as found_with,
    first_frequency,
    second_frequency,
    first_score,
    second_score,
    first_score - second_score as difference,
    p,
    is_hidden
from kept
order by
    list_family asc, list_frequency desc, relation asc, role asc,
    sign(first_frequency) - sign(second_frequency) desc,
    coalesce(first_score, 0) - coalesce(second_score, 0) desc, partner asc, partner_pos asc

{% from "corpus/codes.sql" import family_of %}
{% from "lookup/sketch_macros.sql" import around, profile %}
{% set list = "relation, role" %}
{% set ranking = rankings[0] %}
-- Two profiles side by side: the best collocates of each, from those of the first alone to those of the second alone.
with
{% for side in sides %}
{{ side.name }}_pairs as ({{ around(side.corpus, side.corpus ~ ".pairs", [side.term.code], none) }}),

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
        first_profile.score as first_score,
        second_profile.score as second_score
    from first_profile
    full join second_profile using (relation, role, partner, partner_pos) -- noqa: ST07
),

kept as (
    select
        *,
        sum(first_frequency + second_frequency) over (partition by {{ list }}) as list_frequency,
        min(family) over (partition by {{ list }}) as list_family
    from paired
    where
        greatest(first_frequency, second_frequency) >= $min_freq
        {% if names is not none %} and list_contains($names, relation){% endif %}

    qualify
        {% for side in sides %}
        {{ "or" if not loop.first }} (
            {{ side.name }}_frequency >= $min_freq
            and row_number() over (
                partition by {{ list }}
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
    first_score - second_score as difference
from kept
order by
    list_family asc, list_frequency desc, relation asc, role asc,
    sign(first_frequency) - sign(second_frequency) desc,
    coalesce(first_score, 0) - coalesce(second_score, 0) desc, partner asc, partner_pos asc

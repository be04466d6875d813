{% from "key.sql" import KEY %}
{% from "lookup/wordlist_macros.sql" import items, named, per_million %}
{% from "score/marginals.sql" import decoded %}
{% set key = ["item", "pos"] if unit else KEY %}
{% set size = corpus.tokens %}
{% set both_sizes = size + reference_size %}
-- Keyness. An item's frequency in each corpus is set against that corpus's size in tokens.
with
{% for name, each in [("focus", corpus), ("reference", reference)] %}
{{ name }}_counts as (
    {% if unit %}
    select
        item,
        pos,
        sum(frequency)::bigint as frequency
    from ({{ items(each, unit) }})
    {% if tags %}where upos in (select unnest($tags)){% endif %}

    group by all
    {% else %}
    with chosen as (
        select * from {{ each }}.pairs
        where
            relation in (
                select shared.relation from {{ each }}.relations as shared
                where shared.family in (select unnest($families))
            )
            {% if (name == "reference") == negative %}
            {% if relations is not none %} and relation in (select unnest($relations::bigint[])){% endif %}
            {% endif %}

    )

    select * from ({{ decoded(each, "chosen") }})
    {% endif %}
),
{% endfor %}

{% if not unit %}
-- A tagger may take a noun for a name, and more often in one corpus. So a pair with a name counts as the pair of nouns
-- that it resembles, if either corpus has that.
sides as (
    {% for name in ["focus", "reference"] %}
    select
        {{ key | join(", ") }},
        {{ "frequency" if loop.first else 0 }} as frequency,
        {{ 0 if loop.first else "frequency" }} as reference_frequency,
        {{ not names }} and 'PROPN' in (base_pos, collocate_pos) as has_name
    from {{ name }}_counts
    {{ "union all" if loop.first }}
    {% endfor %}
),

folded as (
    select
        relation,
        {% for end in ["base", "collocate"] %}
        arg_min({{ end }}, (has_name, -frequency - reference_frequency, base, collocate)) as {{ end }},
        arg_min({{ end }}_pos, has_name) as {{ end }}_pos,
        {% endfor %}
        sum(frequency)::bigint as frequency,
        sum(reference_frequency)::bigint as reference_frequency,
        bool_and(has_name) as is_hidden
    from sides
    group by
        relation
        {% for end in ["base", "collocate"] %}
        {% set is_nominal = not names and end ~ "_pos in ('NOUN', 'PROPN')" %}
        , if({{ is_nominal }}, lower(sides.{{ end }}), sides.{{ end }}), if({{ is_nominal }}, '', sides.{{ end }}_pos)
        {% endfor %}
),

compared as (
    select * replace (reference_frequency{{ " - frequency" if rest }} as reference_frequency) from folded
    {% if tags %}where list_has_any($tags, [base_pos, collocate_pos]){% endif %}

),
{% else %}
compared as (
    select
        {{ key | join(", ") }},
        coalesce(focus_counts.frequency, 0) as frequency,
        coalesce(reference_counts.frequency, 0)
        {% if rest %}- coalesce(focus_counts.frequency, 0){% endif %} as reference_frequency,
        false as is_hidden
    from focus_counts
    {{ "right" if negative else "left" }} join reference_counts using ({{ key | join(", ") }}) -- noqa: ST07
),
{% endif %}

rated as (
    select
        *,
        {{ per_million("frequency", size) }} as per_million,
        {{ per_million("reference_frequency", reference_size) }} as reference_per_million,
        frequency + reference_frequency as both_frequencies
    from compared
    where {{ "reference_frequency" if negative else "frequency" }} >= greatest($min_freq, 1)
),

scored as (
    select
        *,
        -- Rayson and Garside (2000): 2 Σ O ln(O / E) over the two corpora, whose O - E cancel. It is signed here.
        measure.simple_ll(frequency, {{ size }}, both_frequencies, {{ both_sizes }})
        - measure.simple_ll(
            reference_frequency, {{ reference_size }}, both_frequencies, {{ both_sizes }}
        ) as log_likelihood,
        measure.log_ratio(frequency, {{ size }}, both_frequencies, {{ both_sizes }}) as log_ratio,
        -- Kilgarriff (2009)
        (per_million + $smoothing) / (reference_per_million + $smoothing) as simple_maths
    from rated
    where per_million {{ "<" if negative else ">" }} reference_per_million
)

select
    {{ named(unit, "scored") if unit else key | join(", ") }},
    scored.frequency,
    scored.reference_frequency,
    scored.per_million,
    scored.reference_per_million,
    scored.log_likelihood,
    scored.log_ratio,
    scored.simple_maths,
    count(*) filter (not scored.is_hidden) over () as total,
    count(*) filter (scored.is_hidden) over () as hidden
from scored
qualify not scored.is_hidden or total = 0
order by
    scored.{{ keyness }} {{ "asc" if negative else "desc" }},
    scored.both_frequencies desc,
    {{ key | join(" asc, ") }} asc
{% if top is not none %}limit $top{% endif %}

{% from "lookup/cql_macros.sql" import bits, tokens_meeting %}
{% set longer = layouts | selectattr("distances") | list %}
{% set alone = layouts | rejectattr("distances") | map(attribute="anchor") | list %}
{% set others = [] %}
{% set steps = [] %}
{% for layout in longer %}
{% for number, distances in layout.distances.items() %}{{ others.append(number) or steps.extend(distances) or "" }}{% endfor %}
{% endfor %}
{% set others = others | unique | list %}
{% set several = steps | unique | list | length > 1 %}
-- The hits of a query. Each layout's rarest token is found first, and then the tokens at its other distances.
-- Reads: anchors, query_links, query_words
-- Leaves: hits
{% if single_tokens %}
create or replace temp view hits as
select
    sentence,
    position as first,
    position as last
from anchors;
{% else %}
create or replace temp table hits as
with wanted as (
    select
        anchors.position,
        anchors.sentence,
        anchors.meets as anchor_meets,
        steps.step
    from anchors
    cross join (values {% for step in steps | unique %}({{ step }}){{ ", " if not loop.last }}{% endfor %}) as steps (step)
),

-- For each condition, a bit for each distance at which it holds.
surroundings as (
    select
        position,
        sentence,
        anchor_meets
        {% for number in others %}
        , {{ "bit_or" if several }}(if(meets & {{ 2 ** number }} != 0, 1::ubigint << (step + 31)::ubigint, 0)) as at_{{ number }}
        {% endfor %}
    from ({{ tokens_meeting(corpus, others, conditions, tests, on_links, wanted=true) }})
    {% if several %}group by all{% endif %}

),

fitting as (
    select
        sentence,
        position,
        {{ "unnest([" if longer | length > 1 }}
            {% for layout in longer %}
            if(
                anchor_meets & {{ 2 ** layout.anchor }} != 0
                {% for number, distances in layout.distances.items() %}
                and at_{{ number }} & {{ bits(distances, 31) }}::ubigint = {{ bits(distances, 31) }}::ubigint
                {% endfor %},
                { 'before': {{ layout.before }}, 'after': {{ layout.after }} }, null
            ){{ "," if not loop.last }}
            {% endfor %}
        {{ "])" if longer | length > 1 }} as reach
    from surroundings
),

spans as (
    select
        sentence,
        position - reach['before'] as first,
        position + reach['after'] as last
    from fitting
    where reach is not null
    {% if alone %}
    union all
    select
        sentence,
        position as first,
        position as last
    from anchors
    where meets & {{ bits(alone) }} != 0
    {% endif %}
)

{% if layouts | length == 1 %}
select * from spans;
{% else %}
-- CQP's standard strategy: the shortest hit from each start, and of those that end together, the one that starts first.
-- A plain phrase takes the longest, to cover all of a multiword token.
select
    sentence,
    min(first) as first,
    last
from (
    select
        sentence,
        first,
        {{ "max" if longest else "min" }}(last) as last
    from spans
    group by sentence, first
)
group by sentence, last;
{% endif %}
{% endif %}

{% set places = range(1, lengths[-1] + 1) %}
{% set shown = rankings | rejectattr("name", "eq", "frequency") | list %}
-- The n-grams or the frames, best first.
-- Reads: gram_items, gram_joints, gram_scores
with ranked as (
    select
        *,
        count(*) over () as total
    from gram_scores
    order by {{ rankings[0].name }} desc, frequency desc, codes asc
    {% if top is not none %}limit $top{% endif %}

)

select
    concat_ws(
        ' '{% for place in places %}, if(ranked.codes[{{ place }}] = 0, '*', word_{{ place }}.item){% endfor %}

    ) as ngram,
    {% if worded %}
    -- A contraction prints on its first word. Of two that overlap, the first counts.
    rtrim(concat(
        {% for place in places %}
        case
            when ranked.codes[{{ place }}] = 0 then '* '
            {% if place > 1 %}
            when joint_{{ place - 1 }}.surface is not null
                then {{ "if(joint_%d.surface is null, '', word_%d.item) || " % (place - 2, place) if place > 2 }}' '
            {% endif %}
            when joint_{{ place }}.first_code is null then word_{{ place }}.item || ' '
            else coalesce(joint_{{ place }}.surface, word_{{ place }}.item)
        end{{ "," if not loop.last }}
        {% endfor %}
    )) as wording,
    {% endif %}
    ranked.frequency,
    ranked.documents,
    {% for ranking in shown %}ranked.{{ ranking.name }}, {% endfor %}
    {% if frames %}
    ranked.fillers,
    concat_ws(', ', filler_1.item, filler_2.item, filler_3.item) as commonest,
    {% endif %}
    [{% for place in places %}coalesce(word_{{ place }}.item, ''){{ ", " if not loop.last }}{% endfor %}][:len(ranked.codes)] as items,
    ranked.total
from ranked
{% for place in places %}
left join gram_items as word_{{ place }} on ranked.codes[{{ place }}] = word_{{ place }}.code
{% if worded %}
left join gram_joints as joint_{{ place }}
    on
        ranked.codes[{{ place }}] = joint_{{ place }}.first_code
        and ranked.codes[{{ place + 1 }}] = joint_{{ place }}.second_code
{% endif %}
{% endfor %}
{% for place in [1, 2, 3] if frames %}
left join gram_items as filler_{{ place }} on ranked.commonest[{{ place }}] = filler_{{ place }}.code
{% endfor %}
order by ranked.{{ rankings[0].name }} desc, ranked.frequency desc, ranked.codes asc

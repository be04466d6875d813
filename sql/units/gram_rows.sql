{% from "score/rankings.sql" import score %}
{% set places = range(1, lengths[-1] + 1) %}
{% set shown = rankings | rejectattr("name", "eq", "frequency") | list %}
-- The n-grams or the frames, best first.
-- Reads: gram_items, gram_joints, grams
with listed as (
    select * from grams
    where documents >= $min_docs
),

-- A fragment is exactly as frequent as a listed sequence that has one more word.
fragments as (
    select
        unnest([codes[:-2], codes[2:]]) as codes,
        frequency
    from listed
    where {{ fold }} and len(codes) > {{ lengths[0] }}
),

-- A sequence is scored as a pair: its first word and the rest, and its last word and the rest. The weaker one counts.
-- A frame's pair is what stands on either side of its slot.
cuts as (
    select
        *,
        unnest({{ "[list_position(codes, 0) - 1]" if frames else "[1, len(codes) - 1]" }}) as cut
    from listed
    anti join fragments using (codes, frequency)
),

tables as (
    select
        cuts.*,
        firsts.frequency as base_frequency,
        seconds.frequency as collocate_frequency,
        -- No cell may be negative, as one would be where a word repeats.
        greatest({{ corpus.tokens }}, firsts.frequency + seconds.frequency - cuts.frequency) as sample_size
    from cuts
    inner join grams as firsts on cuts.codes[:cuts.cut] = firsts.codes
    inner join grams as seconds on cuts.codes[cuts.cut + {{ 2 if frames else 1 }}:] = seconds.codes
),

scored as (
    select
        {% for ranking in shown %}min({{ score(ranking, "tables") }}) as {{ ranking.name }}, {% endfor %}
        codes,
        frequency,
        documents,
        fillers,
        commonest
    from tables
    group by all
),

ranked as (
    select
        *,
        count(*) over () as total
    from scored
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

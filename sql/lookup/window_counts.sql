{% from "count/macros.sql" import selected %}
{% set width = left + right + 1 %}
{% set type, shift = ("bigint", 5) if width <= 31 else ("hugeint", 4) %}
{% set size = 2 ** shift %}
{% set gap = [left, right] | max %}
{% macro place(position, sentence) -%}
{{ position }} + {{ gap if cross else sentence ~ "::bigint * " ~ gap }}
{%- endmacro %}
-- How often each word is in a span, is part of a hit, and stands at each distance from a hit.
--
-- A row for each hit and distance would be tens of millions of rows to join. Instead the text is cut into blocks of
-- {{ size }} places, each with a mask of the hits that reach it, and each token reads the bits around its own place.
-- Unless spans may cross them, sentences are placed so far apart that none can.
-- Reads: hits, window_parts
insert into window_parts
with marks as (
    {% if single_tokens %}
    select
        sentence,
        {{ place("first", "sentence") }} as place
    from hits
    where {{ selected(selection) }}
    {% else %}
    select
        sentence,
        {{ place("position", "sentence") }} as place,
        position = first as is_first,
        position = last as is_last
    from (select *, unnest(range(first, last + 1)) as position from hits where {{ selected(selection) }})
    {% endif %}
),

{% if cross %}
bounds as (
    select
        document,
        min(sentence) as first_sentence,
        max(sentence) as last_sentence
    from {{ corpus }}.sentences
    where {{ selected(selection) }}
    group by all
),
{% endif %}

reaching as (
    select
        *,
        unnest(range((place - {{ left }}) >> {{ shift }}, ((place + {{ right }}) >> {{ shift }}) + 1)) as block
    from marks
),

blocks as (
    {% set bit = "1::" ~ type ~ " << (reaching.place + " ~ right ~ " - reaching.block * " ~ size ~ ")" %}
    select
        reaching.block,
        {% if cross %}bounds.first_sentence, bounds.last_sentence,{% endif %}
        {% if not single_tokens %}
        bit_or(if(reaching.is_first, {{ bit }}, 0)) as firsts,
        bit_or(if(reaching.is_last, {{ bit }}, 0)) as lasts,
        {% endif %}
        bit_or({{ bit }}) as nodes
    from reaching
    {% if cross %}
    inner join {{ corpus }}.sentences as sentences
        on reaching.sentence = sentences.sentence and {{ selected(selection, "sentences.sentence") }}
    inner join bounds on sentences.document = bounds.document
    {% endif %}
    group by all
),

placed as (
    select
        word,
        sentence,
        {{ place("position", "sentence") }} as place
    from {{ corpus }}.tokens
    where {{ selected(selection) }}
),

-- Bit {{ right }} - d of `around` is set if the token is d places after a hit, and bit {{ right }} if it is in one.
surrounded as (
    {% set own = " >> (placed.place & " ~ (size - 1) ~ "))" %}
    select
        placed.word,
        {% if single_tokens %}
        (blocks.nodes{{ own }} & {{ 2 ** width - 1 }} as around
        {% else %}
        ((blocks.lasts{{ own }} & {{ 2 ** right - 1 }})
        | ((blocks.nodes{{ own }} & {{ 2 ** right }})
        | ((blocks.firsts{{ own }} & {{ 2 ** width - 2 ** (right + 1) }}) as around
        {% endif %}
    from placed
    inner join blocks
        on placed.place >> {{ shift }} = blocks.block
        {% if cross %} and placed.sentence between blocks.first_sentence and blocks.last_sentence{% endif %}

),

-- A narrow span has few patterns, which are quicker to count than to take apart, and quickest as one number.
patterns as (
    {% if width <= 15 %}
    select
        (pattern >> {{ width }})::integer as word,
        pattern & {{ 2 ** width - 1 }} as around,
        count(*) as tokens
    from (select word::bigint * {{ 2 ** width }} + around as pattern from surrounded where around != 0)
    group by pattern
    {% else %}
    select word, around, 1 as tokens from surrounded
    where around != 0
    {% endif %}
),

apart as (
    select
        *,
        if(around & {{ 2 ** right }} = 0, tokens, 0) as outside
    from patterns
)

select
    word,
    sum(outside)::bigint as in_spans,
    {% for offset in offsets %}
    sum(if(around & {{ 2 ** (right - offset) }} = 0, 0, outside))::bigint as at_{{ loop.index0 }},
    {% endfor %}
    sum(tokens - outside)::bigint as in_hits
from apart
group by all

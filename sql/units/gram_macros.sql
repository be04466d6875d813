{# The codes at the `fixed` offsets of a sequence take `bits` each, and are packed into as few keys as hold them. #}
{% macro keys(fixed, bits) -%}
{% for offsets in fixed | batch(63 // bits) %}key_{{ loop.index }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{% macro packed(fixed, bits) -%}
{% for offsets in fixed | batch(63 // bits) %}
0{% for offset in offsets %} + item_{{ offset }}::bigint * {{ 2 ** (bits * loop.index0) }}{% endfor %} as key_{{ loop.index }},
{% endfor %}
{%- endmacro %}

{% macro unpacked(fixed, bits, offset) -%}
{% set place = fixed.index(offset) %}
((key_{{ place // (63 // bits) + 1 }} >> {{ place % (63 // bits) * bits }}) & {{ 2 ** bits - 1 }})
{%- endmacro %}

{# The two-sided p of a standard normal z, to seven digits (Press et al., Numerical Recipes, erfcc). #}
{% macro two_sided_p(z) -%}
{% set t = "(1 / (1 + abs(" ~ z ~ ") / sqrt(8)))" %}
{% set terms = [
    -1.26551223, 1.00002368, 0.37409196, 0.09678418, -0.18628806, 0.27886807, -1.13520398, 1.48851587, -0.82215223, 0.17087277
] %}
{{ t }} * exp(-pow({{ z }}, 2) / 2{% for term in terms %} + {{ term }} * pow({{ t }}, {{ loop.index0 }}){% endfor %})
{%- endmacro %}

{# Rows with a column `z`, each with its `p` corrected for the number of rows (Benjamini and Hochberg 1995). #}
{% macro with_corrected_p(rows) -%}
select
    * exclude (z, scaled_p),
    least(1, min(scaled_p) over (order by abs(z))) as p
from (
    select
        *,
        {{ two_sided_p("z") }} / cume_dist() over (order by abs(z) desc) as scaled_p
    from {{ rows }}
)
{%- endmacro %}

{% from "lexicon/_collocability.sql" import collocability, lexical_function, lexicon_joins %}
{% set family = "split_part(relation, ':', 1)" %}
{% set totals = {"base_frequency": ", base", "collocate_frequency": ", collocate", "sample_size": ""} %}
-- The collocability and the function of each candidate. Without a corpus's counts, the list is counted in itself.
-- Reads: listed, ratings
with counted as (
    select * replace (
        {% for tag in ["base_pos", "collocate_pos"] %}
        if(list_contains($tags, upper({{ tag }})), upper({{ tag }}), '') as {{ tag }},
        {% endfor %}
        {% for count, words in totals.items() %}
        coalesce({{ count }}, sum(frequency::decimal(38, 15)) over (partition by {{ family }}{{ words }}))::double
            as {{ count }}{{ "," if not loop.last }}
        {% endfor %}
    )
    from listed
)

select
    counted.place,
    {{ collocability("counted") }} as score,
    {{ lexical_function() }} as function
from counted
{{ lexicon_joins("counted", "$language", "ratings") }}

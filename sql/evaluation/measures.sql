-- The measures of each distinct contingency table, with the candidates that have it.
-- Reads: counts
with distinct_counts as (
    select
        frequency,
        base_frequency,
        collocate_frequency,
        sample_size,
        list(candidate) as candidates
    from counts
    where frequency > 0
    group by all
)

select
    {% for name in measures %}
    measure.{{ name }}(frequency, base_frequency, collocate_frequency, sample_size)::double as {{ name }},
    {% endfor %}
    candidates
from distinct_counts

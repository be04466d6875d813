-- The places of a list's candidates, the best first, with at most `top` of each relation.
-- Reads: scored
select place from scored
{% if relations %}where list_contains($relations::varchar[], relation){% endif %}

{% if top is not none %}
qualify row_number() over (partition by relation order by score desc nulls last, place asc) <= $top
{% endif %}
order by score desc nulls last, place asc

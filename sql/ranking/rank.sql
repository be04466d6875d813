{% from "lexicon/_collocability.sql" import lexical_function %}
{% from "score/marginals.sql" import decoded %}
{% from "score/scope.sql" import has_name %}
{% from "score/rankings.sql" import score, score_joins %}
-- A corpus's pairs; with a ranking, scored and the best first.
with kept as (
    select * from {{ corpus }}.pairs
    where frequency >= $min_freq
    {% if names is defined and not names %} and not {{ has_name(corpus) }}{% endif %}
    {% if relations is not none %} and relation in (select unnest($relations::bigint[])){% endif %}

)

select
    named.*
    {% if ranking %}, {{ score(ranking, "named") }} as score{% endif %}
    {% if ranking and ranking.is_built_in %}, {{ lexical_function() }} as function{% endif %}

from ({{ decoded(corpus, "kept") }}) as named
{% if ranking %}{{ score_joins([ranking], corpus, "named") }}{% endif %}

{% if top is not none %}
qualify row_number() over (partition by named.relation order by score desc, named.base, named.collocate) <= $top
{% endif %}
order by {{ "score desc," if ranking }} named.relation, named.base, named.collocate, named.base_pos, named.collocate_pos

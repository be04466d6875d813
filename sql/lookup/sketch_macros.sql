{% from "score/scope.sql" import in_relations %}
{% from "lookup/words_macros.sql" import among %}
{% from "score/marginals.sql" import decoded %}
{% from "score/rankings.sql" import score, score_joins %}

{# Pairs with their key as text and, if any are judged, their verdict, less those that `verdicts` leaves out. #}
{% macro judged(corpus, pairs, verdicts) -%}
{% if verdicts.exist %}
select
    pairs.*,
    verdicts.verdict
from {{ pairs }} as pairs
left join verdicts
    on
        verdicts.language is not distinct from {{ literal(corpus.language) }}
        and pairs.relation = verdicts.relation
        and pairs.base = verdicts.base
        and pairs.collocate = verdicts.collocate
{% if verdicts.accepted_only %}
where verdicts.verdict = 'accepted'
{% elif verdicts.hide_rejected %}
where verdicts.verdict is distinct from 'rejected'
{% endif %}
{% else %}
select * from {{ pairs }}
{% endif %}
{%- endmacro %}

{# The coded pairs that some terms are in, seen from each `term`. Its `role` in an unordered pair is `either`. #}
{% macro around(corpus, pairs, terms, relations) -%}
select
    sides.* replace (if(relations.unordered, 'either', sides.role) as role),
    sides.relation as relation_code,
    sides.base as base_code,
    sides.collocate as collocate_code,
    replace(
        if(sides.role = 'base', relations.base_heading, relations.collocate_heading),
        '{marker}',
        replace(coalesce(relations.marker, ''), '_', ' ')
    ) as heading
from (
    {% for end in ["base", "collocate"] %}
    select *, {{ end }} as term, '{{ end }}' as role, {{ loop.first }} as is_base from {{ pairs }}
    where {{ among(end, terms) }}
    {{ "union all" if not loop.last }}
    {% endfor %}
) as sides
inner join {{ corpus }}.relations as relations on sides.relation = relations.relation
where
    not (relations.unordered and sides.base = sides.collocate and not sides.is_base)
    and {{ in_relations(relations, "sides.relation") }}
{%- endmacro %}

{# Pairs from `around`, named and scored. `partner` is the word at the other end. #}
{% macro profile(corpus, pairs, ranking, verdicts) -%}
select
    named.*,
    if(named.is_base, named.collocate, named.base) as partner,
    if(named.is_base, named.collocate_pos, named.base_pos) as partner_pos,
    {{ score(ranking, "named") }} as score
from ({{ judged(corpus, "(" ~ decoded(corpus, pairs) ~ ")", verdicts) }}) as named
{{ score_joins([ranking], corpus, "named") }}
{%- endmacro %}

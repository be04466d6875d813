{% from "corpus/collation.sql" import alphabetical %}
{% from "key.sql" import key %}
{% from "score/scope.sql" import has_name, in_relations, is_frequent %}
{% from "lexicon/_collocability.sql" import lexical_function %}
{% from "lookup/sketch_macros.sql" import judged %}
{% from "score/marginals.sql" import decoded, pairs_with %}
{% from "score/rankings.sql" import score, score_joins %}
{% set order = "ranked_by desc, frequency desc, " ~ key() %}
{% set list = "headword_place, relation, role" if headwords else "relation" %}
{% macro page_order() -%}
{{ alphabetical(corpus, page.column) if page.column in ("base", "collocate") else page.column }} {{ "desc" if page.descending else "asc" }},
{%- endmacro %}
-- A ranked list. Thresholds come after the marginals, and the key breaks ties.
with counted as ({{ pairs_with(corpus, marginals) }}),

frequent as (
    select * from counted
    where {{ is_frequent() }} and {{ in_relations(relations) }}{% if not names %} and not {{ has_name(corpus, headwords) }}{% endif %}

),

{% if headwords %}
listed as (
    select
        unnest($headwords::integer[]) as term,
        unnest(range(len($headwords::integer[]))) as headword_place
),

-- A pair stands once under each headword that is in it. A page has no headings, so there it stands only once.
kept as (
    select
        sides.* replace (if(relations.unordered, 'either', sides.role) as role)
    from (
        {% for end in ["base", "collocate"] %}
        select frequent.*, listed.headword_place, terms.lemma as headword, '{{ end }}' as role
        from frequent
        inner join listed on frequent.{{ end }} = listed.term
        inner join {{ corpus }}.terms as terms on listed.term = terms.term
        {{ "union all" if not loop.last }}
        {% endfor %}
    ) as sides
    inner join {{ corpus }}.relations as relations on sides.relation = relations.relation
    qualify row_number() over (
        partition by
            {{ "sides.headword, relations.unordered or sides.role = 'base'," if not page }}
            sides.relation, sides.base, sides.collocate
        order by sides.headword_place, sides.role
    ) = 1
),
{% endif %}

named as ({{ judged(corpus, "(" ~ decoded(corpus, "kept" if headwords else "frequent") ~ ")", verdicts) }}),

ranked as (
    select
        named.*,
        {% if rankings[0].is_built_in %}{{ lexical_function() }} as ranked_function,{% endif %}
        {{ score(rankings[0], "named") }} as ranked_by
    from named
    {{ score_joins(rankings[:1], corpus, "named") }}
    {% if top is not none %}
    qualify row_number() over (partition by {{ list }} order by {{ order }}) <= $top
    {% endif %}
),

{% if page %}
-- Cut before the other measures are worked out.
paged as (
    select * from ranked
    order by {{ page_order() }} {{ order }}
    limit {{ bind(page.rows) }} offset {{ bind(page.offset) }}
),
{% endif %}

scored as (
    select
        ranked.*{{ " exclude (ranked_function)" if rankings[0].is_built_in }},
        {% for ranking in rankings if ranking.name != "frequency" %}
        {{ "ranked.ranked_by" if ranking == rankings[0] else score(ranking, "ranked") }} as {{ identifier(ranking.name) }},
        {% if ranking.is_built_in %}
        {{ "ranked.ranked_function" if ranking == rankings[0] else lexical_function() }} as function,
        {% endif %}
        {% endfor %}
    from {{ "paged" if page else "ranked" }} as ranked
    {{ score_joins(rankings[1:], corpus, "ranked") }}
)

select
    {% if headwords %}
    headword,
    role,
    {% endif %}
    scored.* exclude (ranked_by{{ ", headword, role, headword_place" if headwords }}{{ ", verdict" if verdicts.exist }})
    {{ ", verdict" if verdicts.exist }}
from scored
order by {{ page_order() if page }} {{ list ~ "," if headwords and not page }} {{ order }}

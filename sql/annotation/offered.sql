{% from "annotation/macros.sql" import is_headword %}
{% from "score/marginals.sql" import decoded, pairs_with %}
{% from "score/rankings.sql" import score, score_joins %}
-- The pairs that a round chooses from, with their score under each ranking.
-- Leaves: offered
create temp table offered as
with
{% for corpus, relations in sources %}
kept_{{ loop.index }} as (
    select * from ({{ pairs_with(corpus, marginals) }}) as counted
    where
        frequency >= $min_freq
        {% if relations is not none %} and relation in (select unnest({{ bind(relations) }}::bigint[])){% endif %}

),
{% endfor %}

scored as (
    {% for corpus, _ in sources %}
    select
        named.corpus,
        {{ bind(corpus.language) }}::varchar as language,
        named.relation,
        named.base,
        named.collocate,
        named.frequency,
        [{% for ranking in rankings %}{{ score(ranking, "named") }}, {% endfor %}]::double[] as scores
    from ({{ decoded(corpus, "kept_" ~ loop.index) }}) as named
    {{ score_joins(rankings, corpus, "named") }}
    {{ "union all" if not loop.last }}
    {% endfor %}
)

select * from scored
{% if headwords and not top %}
where {{ is_headword("base") }} or {{ is_headword("collocate") }}
{% endif %}

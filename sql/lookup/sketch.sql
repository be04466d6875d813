{% from "lexicon/_collocability.sql" import evidence, lexical_function, lexicon_joins %}
{% from "score/marginals.sql" import decoded %}
{% from "lookup/sketch_macros.sql" import profile %}
{% from "score/rankings.sql" import score %}
{% set ranking = rankings[0] %}
{% set list = "term, relation_code, role, function" %}
{% set needs_words = ranking.is_model or verdicts.hide_rejected or verdicts.accepted_only %}
-- The best collocates in each relation and direction of the sketched pairs, and with `meanings` for each function.
-- Each row also describes its whole list.
-- Reads: sketched
with grouped as not materialized (
    {% if meanings %}
    select
        named.* exclude (corpus, base_pos, collocate_pos)
            replace (named.relation_code as relation, named.base_code as base, named.collocate_code as collocate),
        {{ lexical_function() }} as function
    from ({{ decoded(corpus, "sketched") }}) as named
    {{ lexicon_joins("named", literal(corpus.language)) }}
    -- Without a standard function, a collocate must form collocations in at least half of its pairs.
    where function != 'other' or (function = 'other' and {{ evidence("rating", "named") }} >= 5)
    {% else %}
    select *, '' as function from sketched
    {% endif %}
),

lists as (
    select
        {{ list }},
        sum(frequency)::bigint as list_frequency,
        count(*) filter (is_kept) as list_length
    from grouped
    group by all
),

-- Where the numbers alone decide, only the best pairs and those that tie with them are given their words.
kept as (
    select * from grouped
    where is_kept
    {% if not needs_words %}
    qualify
        rank() over (partition by {{ list }} order by {{ score(ranking, "grouped") }} desc) <= $top
        {% if merge %}or rank() over (partition by {{ list }} order by frequency desc) <= $top{% endif %}

    {% endif %}
),

ranked as (
    select
        *,
        count(*) over (partition by {{ list }}) as scored,
        row_number() over (
            partition by {{ list }} order by score desc, frequency desc, partner asc, partner_pos asc
        ) as rank
    from ({{ profile(corpus, "kept", ranking, verdicts) }})
    qualify
        rank <= $top
        {% if merge %}
        or row_number() over (
            partition by {{ list }} order by frequency desc, score desc, partner asc, partner_pos asc
        ) <= $top
        {% endif %}
)

select
    ranked.*,
    lists.list_frequency,
    {{ "ranked.scored" if needs_words else "lists.list_length" }} as list_length
from ranked
inner join lists
    on
        ranked.term = lists.term and ranked.relation_code = lists.relation_code
        and ranked.role = lists.role and ranked.function = lists.function
order by ranked.term, ranked.relation_code, ranked.role, ranked.function, ranked.rank

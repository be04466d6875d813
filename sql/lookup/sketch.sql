{% from "lookup/sketch_macros.sql" import profile %}
{% from "score/rankings.sql" import score %}
{% set ranking = rankings[0] %}
{% set list = "term, relation_code, role" %}
{% set needs_words = ranking.is_model or verdicts.hide_rejected or verdicts.accepted_only %}
-- The best collocates in each relation and direction of the sketched pairs. Each row also describes its whole list.
-- Reads: sketched
with lists as (
    select
        {{ list }},
        sum(frequency)::bigint as list_frequency,
        count(*) filter (is_kept) as list_length
    from sketched
    group by all
),

-- Where the numbers alone decide, only the best pairs and those that tie with them are given their words.
kept as (
    select * from sketched
    where is_kept
    {% if not needs_words %}
    qualify
        rank() over (partition by {{ list }} order by {{ score(ranking, "sketched") }} desc) <= $top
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
    on ranked.term = lists.term and ranked.relation_code = lists.relation_code and ranked.role = lists.role
order by ranked.term, ranked.relation_code, ranked.role, ranked.rank

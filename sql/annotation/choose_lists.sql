{% from "annotation/macros.sql" import ANY_WORD, candidate_id, is_headword, judged_pair, shuffled %}
{% set headword = judged_pair() %}
-- The items of a blind comparison: each headword's best partners under two rankings.
-- Reads: offered
insert into coded_rounds.candidates by name
with sides as (
    select
        corpus, language, relation, frequency, scores,
        base as headword,
        collocate as partner,
        true as is_base
    from offered
    union all
    select
        corpus, language, relation, frequency, scores,
        collocate as headword,
        base as partner,
        (corpus, relation) in (
            select (relations.corpus, relations.relation) from relations
            where relations.base = 'either' -- An unordered pair has no sides.
        ) as is_base
    from offered
),

partners as (
    select
        corpus,
        language,
        relation,
        if(is_base, headword, {{ ANY_WORD }}) as base,
        if(is_base, {{ ANY_WORD }}, headword) as collocate,
        partner,
        sum(frequency) as frequency,
        max(scores[1]) as first_score,
        max(scores[2]) as second_score
    from sides
    {% if headwords %}where {{ is_headword("headword") }}{% endif %}

    group by all
),

lists as (
    select
        corpus,
        {{ headword }},
        list(partner order by first_score desc, frequency desc, partner asc)[:$top] as first_list,
        list(partner order by second_score desc, frequency desc, partner asc)[:$top] as second_list
    from partners
    group by all
    having count(*) >= $min_collocates
),

drawn as (
    select * from lists
    where first_list != second_list
    {% if sample %}
    order by {{ shuffled(headword) }}
    limit $sample
    {% endif %}
),

-- Each ranking is column A for half of a sheet, so that a liking for one side favours neither.
placed as (
    select
        *,
        row_number() over (order by language, relation, {{ shuffled("'side', " ~ headword) }}) % 2 = 0 as is_swapped
    from drawn
)

select
    $round as round,
    corpus,
    {{ headword }},
    if(is_swapped, {{ bind(rankings[1].name) }}, {{ bind(rankings[0].name) }}) as ranking_a,
    if(is_swapped, second_list, first_list) as list_a,
    if(is_swapped, first_list, second_list) as list_b,
    {{ candidate_id(headword ~ ", list_a, list_b") }} as id
from placed

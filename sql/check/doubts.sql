{% from "key.sql" import key %}
{% from "lexicon/_collocability.sql" import evidence, lexical_function, lexicon_joins %}
{% from "score/marginals.sql" import decoded %}
{# Support verbs and intensifiers: the base chooses them, so their meaning does not tell a learner which to use. #}
{% set ROLES = {"verb_noun": "do", "adj_noun": "intensify", "adv_adj": "intensify", "adv_verb": "intensify"} %}
-- The text's support verbs and intensifiers that the corpus all but lacks, with the rivals that it uses instead.
-- Reads: text_scores
-- Leaves: text_doubts
create or replace temp table text_doubts as
with suspects as (
    select * from text_scores
    where (pattern, function) in ({% for role in ROLES.items() %}{{ role }}{{ ", " if not loop.last }}{% endfor %})
),

of_their_bases as (
    select * from {{ corpus }}.pairs
    where base in (select suspects.base_code from suspects)
),

-- A pattern's relations count together, so "the rain was heavy" speaks for "heavy rain".
usage as (
    select
        patterned.lexicon_pattern as pattern,
        used.base,
        used.collocate,
        {{ lexical_function() }} as function,
        {{ evidence("rating", "used") }} as rating,
        arg_max(used.relation, (used.frequency, used.relation)) as relation,
        sum(used.frequency)::bigint as frequency
    from ({{ decoded(corpus, "of_their_bases") }}) as used
    {{ lexicon_joins("used", "$language") }}
    group by all
),

compared as (
    select
        suspects.*,
        sum(usage.frequency) as base_uses,
        coalesce(sum(usage.frequency) filter (usage.collocate = suspects.collocate), 0) as own_uses,
        list(usage order by usage.frequency * usage.rating desc, usage.rating desc, usage.collocate asc) filter (
            usage.function = suspects.function and usage.collocate != suspects.collocate and usage.frequency >= 2
        )[:3] as rivals
    from suspects
    left join usage on suspects.pattern = usage.pattern and suspects.base = usage.base
    group by all
)

select
    {{ key() }},
    rivals,
    -- A logistic regression, fitted to swaps in English. Its intercept sets the false alarms: reproductions/checking.py.
    1 / (1 + exp(-(
        -2.88
        + 0.69 * ln(1 + rivals[1].frequency)
        + 0.15 * rivals[1].rating
        + 0.09 * base_rating
        + 0.10 * ln(1 + collocate_frequency)
        - 0.13 * ln(1 + base_uses)
    ))) as doubt
from compared
-- A large corpus has a few of every mistake, but fewer than chance would give.
where own_uses = 0 or (rivals[1].frequency > 100 * own_uses and own_uses * sample_size <= base_uses * collocate_frequency)

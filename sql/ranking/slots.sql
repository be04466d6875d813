{% from "ranking/_words.sql" import ends %}
-- A slot is one word on one side of one relation. These are the slots of the candidates, or else of the stale
-- lemmas, counted among all pairs.
-- Reads: to_rank, stale_lemmas
-- Leaves: slots
create or replace temp table slots as
with tagged as materialized (
    select
        relation,
        side,
        lemma,
        pos,
        max(marginal) as marginal,
        sum(frequency) as occurrences,
        count(*) as partners,
        max(sample_size) as sample_size
    from ({{ ends(pairs) }})
    {% if stale %}where lemma in (select stale_lemmas.lemma from stale_lemmas){% endif %}

    group by all
),

-- Lists often give no part of speech, so a lemma's counts are over all of them.
roles as (
    select
        relation,
        side,
        lemma,
        sum(marginal) as marginal,
        sum(partners) as partners,
        arg_max(pos, (occurrences, pos)) as usual_pos
    from tagged
    group by all
),

totals as (
    select
        lemma,
        sum(occurrences) as total
    from tagged
    where list_contains($relations::varchar[], relation)
    group by all
),

samples as (
    select
        relation,
        side,
        max(sample_size) as sample_size,
        arg_max(pos, (occurrences, pos)) as usual_pos
    from tagged
    group by all
),

words as (
    {% if stale %}
    select relation, side, lemma, pos from tagged
    {% else %}
    select relation, 'base' as side, base as lemma, base_pos as pos from to_rank
    union
    select relation, 'collocate' as side, collocate as lemma, collocate_pos as pos from to_rank
    {% endif %}
)

select
    words.*,
    row_number() over (order by words.relation, words.side, words.lemma, words.pos) - 1 as slot,
    if(list_contains($relations::varchar[], words.relation), words.relation, '') as known_relation,
    coalesce(nullif(words.pos, ''), roles.usual_pos, samples.usual_pos, '') as likely_pos,
    coalesce(roles.marginal, 0)::double as marginal,
    coalesce(roles.partners, 0)::double as partners,
    coalesce(totals.total, 0)::double as total,
    coalesce(samples.sample_size, 1)::double as sample_size
from words
left join roles on words.relation = roles.relation and words.side = roles.side and words.lemma = roles.lemma
left join totals on words.lemma = totals.lemma
left join samples on words.relation = samples.relation and words.side = samples.side
order by slot

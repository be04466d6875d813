{% from "ranking/_words.sql" import ends %}
-- The lemmas whose pairs have changed since they were weighed. One that is gone has no fingerprint.
-- Reads: corpus_pairs
-- Leaves: stale_lemmas
create or replace temp table stale_lemmas as
with present as (
    select
        lemma,
        -- Hashing twice mixes the columns, so that two partners cannot trade frequencies unnoticed.
        hash($fingerprint, sum(hash(hash(relation, side, pos, partner, frequency, marginal)))::varchar) as fingerprint
    from ({{ ends("corpus_pairs") }})
    group by lemma
),

stored as (
    select distinct
        lemma,
        fingerprint
    from coded.word_weights
    where model = $model and corpus_id = $corpus_id
)

select
    coalesce(present.lemma, stored.lemma) as lemma,
    present.fingerprint
from present
full join stored on present.lemma = stored.lemma
where coalesce(present.fingerprint != stored.fingerprint, true)

{% from "annotation/macros.sql" import standing %}
-- One row for each judged pair. A review's decision comes before a majority, and a later round before an earlier one.
-- A pair with a lemma that a corpus now spells otherwise has a row in each spelling.
-- language: The language code, or null if the corpus has none: join with `is not distinct from`.
-- verdict: accepted, rejected or doubt.

with spellings as (
    select distinct
        corpora.language,
        respellings.former,
        respellings.lemma
    from coded.respellings as respellings
    inner join coded.corpora as corpora on respellings.corpus_id = corpora.corpus_id
),

judged as (
    select outcomes.* replace (coalesce(outcomes.language, corpora.language) as language)
    from coded_rounds.outcomes as outcomes
    left join coded.corpora as corpora on outcomes.corpus = corpora.corpus
),

both_spellings as (
    select * from judged
    union all
    select judged.* replace (
        coalesce(bases.lemma, judged.base) as base, coalesce(collocates.lemma, judged.collocate) as collocate
    )
    from judged
    left join spellings as bases on judged.language is not distinct from bases.language and judged.base = bases.former
    left join spellings as collocates
        on judged.language is not distinct from collocates.language and judged.collocate = collocates.former
    where coalesce(bases.lemma, collocates.lemma) is not null
)

{{ standing("both_spellings", "verdict") }}

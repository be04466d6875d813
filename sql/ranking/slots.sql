{% from "lexicon/_collocability.sql" import noun_entry, patterns, readings %}
{% from "ranking/_words.sql" import ends %}
{% set classes = vocabulary.CLASSES | list %}
-- A slot is one word on one side of one relation. These are the slots of the candidates, or else of the stale
-- lemmas, counted among all pairs.
-- Reads: to_rank, stale_lemmas, ratings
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
),

-- The words that the lexicon speaks of, if the language has one: collocates, and bases that are nouns.
covered as materialized (
    select distinct
        words.*,
        patterns.lexicon_pattern,
        lower(words.lemma) as lexicon_word,
        if(
            patterns.lexicon_pattern = '{{ vocabulary.WITH_PREPOSITION }}',
            replace(split_part(words.relation, ':', 2), '_', ' '),
            ''
        ) as lexicon_preposition
    from words
    inner join ({{ patterns() }}) as patterns on split_part(words.relation, ':', 1) = patterns.lexicon_family
    where
        words.pos = if(words.side = 'base', patterns.lexicon_base_pos, patterns.lexicon_collocate_pos)
        and (words.side = 'collocate' or patterns.lexicon_pattern like '%noun%')
        and exists (select * from ratings)
),

-- The product of a base's and a collocate's `by_class` is what the base's class adds to the collocate's rating.
rated as (
    select
        covered.*,
        coalesce(noun.lexicon_rating, 2) as rating,
        null as best_rating,
        coalesce(noun.lexicon_class, 'unlisted') as meaning,
        [{% for class in classes %}(meaning = '{{ class }}')::float, {% endfor %}] as by_class
    from covered
    left join lateral ({{ noun_entry("covered.lemma", "$language", "ratings") }}) as noun on true
    where covered.side = 'base'
    union all
    select
        covered.*,
        coalesce(any_value(with_any.lexicon_rating), 1) as rating,
        coalesce(any_value(with_any.lexicon_best), 1) as best_rating,
        coalesce(any_value(with_any.lexicon_best_function), 'unlisted') as meaning,
        [
            {% for class in classes %}
            coalesce(max(with_class.lexicon_rating) filter (with_class.lexicon_class = '{{ class }}') - rating, 0),
            {% endfor %}
        ]::float[] as by_class
    from covered
    left join ({{ readings("ratings", by_class=false) }}) as with_any
        on
            covered.lexicon_pattern = with_any.lexicon_pattern and covered.lexicon_word = with_any.lexicon_word
            and covered.lexicon_preposition = with_any.lexicon_preposition
    left join ({{ readings("ratings", by_class=true) }}) as with_class
        on with_any.lexicon_entry = with_class.lexicon_entry
    where covered.side = 'collocate'
    group by all
)

select
    words.*,
    row_number() over (order by words.relation, words.side, words.lemma, words.pos) - 1 as slot,
    if(list_contains($relations::varchar[], words.relation), words.relation, '') as known_relation,
    coalesce(nullif(words.pos, ''), roles.usual_pos, samples.usual_pos, '') as likely_pos,
    coalesce(roles.marginal, 0)::double as marginal,
    coalesce(roles.partners, 0)::double as partners,
    coalesce(totals.total, 0)::double as total,
    coalesce(samples.sample_size, 1)::double as sample_size,
    rated.rating,
    rated.best_rating,
    rated.meaning,
    coalesce(rated.by_class, {{ [0] * classes | length }}) as by_class
from words
left join rated
    on
        words.relation = rated.relation and words.side = rated.side
        and words.lemma = rated.lemma and words.pos = rated.pos
left join roles on words.relation = roles.relation and words.side = roles.side and words.lemma = roles.lemma
left join totals on words.lemma = totals.lemma
left join samples on words.relation = samples.relation and words.side = samples.side
order by slot

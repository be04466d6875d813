{% from "corpus/codes.sql" import family_of, summed_over %}
{% from "evaluation/macros.sql" import spelled, spellings %}
-- The counts of each row of `wanted`, in its order. An unseen pair has frequency 0, and its words' own marginals.
-- Where a row gives no parts of speech, the most frequent pair with its lemmas stands for it.
-- Reads: wanted
with spellings as (
    {{ spellings(corpus) }}
),

-- A preposition that the corpus never saw still belongs to its family's sample. A family's code is below its members'.
resolved as (
    select
        names.name,
        max(spellings.relation) as relation
    from (select distinct wanted.relation as name from wanted) as names
    inner join spellings
        on
            names.name = spellings.name
            or (ends_with(spellings.name, ':*') and starts_with(names.name, rtrim(spellings.name, '*')))
    group by all
),

spelled as materialized (
    select
        wanted.candidate,
        spellings.relation,
        spellings.unordered,
        {{ spelled(corpus, "wanted.base") }} as base,
        upper(wanted.base_pos) as base_pos,
        {{ spelled(corpus, "wanted.collocate") }} as collocate,
        upper(wanted.collocate_pos) as collocate_pos
    from wanted
    inner join resolved on wanted.relation = resolved.name
    inner join spellings on resolved.relation = spellings.relation
),

{% for end in ["base", "collocate"] %}
{{ end }}_terms as materialized (
    select
        spelled.candidate,
        spelled.relation,
        spelled.unordered,
        terms.term
    from spelled
    inner join {{ corpus }}.terms as terms on spelled.{{ end }} = terms.lemma
    where coalesce(spelled.{{ end }}_pos = upper(terms.pos), true)
),
{% endfor %}

-- An unordered pair may be listed either way round.
cells as not materialized (
    select * from {{ pairs }}
    union all
    select
        * replace (
            collocate as base, base as collocate,
            collocate_frequency as base_frequency, base_frequency as collocate_frequency
        )
    from {{ pairs }}
    where relation in (
        select spellings.relation from spellings
        where spellings.unordered
    )
),

seen as (
    select
        base_terms.candidate,
        max({ 'pair': cells.frequency, 'base': cells.base_frequency, 'collocate': cells.collocate_frequency }) as counts
    from base_terms
    inner join collocate_terms on base_terms.candidate = collocate_terms.candidate
    inner join cells
        on
            base_terms.relation = cells.relation
            and base_terms.term = cells.base and collocate_terms.term = cells.collocate
    group by all
),

-- A word's marginal is its family's, except at the end that a preposition belongs to.
{% for end in ["base", "collocate"] %}
{% set sample = summed_over(families, "relation", literal(end)) %}
{{ end }}_totals as (
    select
        words.candidate,
        max(totals.frequency) as frequency
    from (
        select
            candidate,
            term,
            {{ sample }} as sample
        from {{ end }}_terms
        where candidate not in (select seen.candidate from seen)
    ) as words
    inner join (
        select
            {{ end }} as term,
            {{ sample }} as sample,
            max({{ end }}_frequency) as frequency
        from cells
        group by all
    ) as totals on words.term = totals.term and words.sample = totals.sample
    group by all
),
{% endfor %}

sizes as (
    select
        {{ family_of("relation") }} as family,
        max(sample_size) as sample_size
    from {{ pairs }}
    group by all
)

select
    spelled.relation is not null as known,
    spelled.base,
    spelled.collocate,
    coalesce(seen.counts.pair, 0) as frequency,
    coalesce(seen.counts.base, base_totals.frequency, 0) as base_frequency,
    coalesce(seen.counts.collocate, collocate_totals.frequency, 0) as collocate_frequency,
    coalesce(sizes.sample_size, 0) as sample_size
from wanted
left join spelled on wanted.candidate = spelled.candidate
left join sizes on {{ family_of("spelled.relation") }} = sizes.family
left join seen on wanted.candidate = seen.candidate
left join base_totals on wanted.candidate = base_totals.candidate
left join collocate_totals on wanted.candidate = collocate_totals.candidate
order by wanted.candidate

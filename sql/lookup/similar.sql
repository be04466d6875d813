{% from "score/scope.sql" import is_name %}
-- The words that share most collocates with a term, in the manner of Sketch Engine's thesaurus: the logDice that two
-- words have in shared contexts, less a little where it differs, over all the logDice that they have.
with alike as (
    select * from {{ corpus }}.terms
    where pos = $pos
),

weighted as not materialized (
    select
        relation,
        base,
        collocate,
        measure.log_dice(frequency, base_frequency, collocate_frequency, sample_size) as weight
    from {{ corpus }}.pairs
    where frequency >= $min_freq
),

-- A context is a relation, an end of it, and the word at the other end.
contexts as not materialized (
    select
        base as term,
        relation,
        true as is_base,
        collocate as partner,
        weight
    from weighted
    where weight > 0 and {{ "true" if names else "not " ~ is_name(corpus, "collocate") }}
    union all
    select
        collocate as term,
        relation,
        relation in (select listed.relation from {{ corpus }}.relations as listed where listed.unordered) as is_base,
        base as partner,
        weight
    from weighted
    where
        weight > 0 and not (is_base and base = collocate)
        and {{ "true" if names else "not " ~ is_name(corpus, "base") }}
),

own as materialized (
    select * from contexts
    where term = $term
),

shared as materialized (
    select
        contexts.term,
        count(*) as shared,
        sum(own.weight + contexts.weight - pow(own.weight - contexts.weight, 2) / 50) as overlap,
        max((least(own.weight, contexts.weight), -own.partner), 8) as strongest
    from contexts
    inner join own
        on contexts.relation = own.relation and contexts.is_base = own.is_base and contexts.partner = own.partner
    where contexts.term != $term and contexts.term in (select alike.term from alike)
    group by contexts.term
),

totals as (
    select
        term,
        sum(weight) as weight
    from contexts
    group by term
),

best as (
    select
        alike.lemma,
        alike.pos,
        shared.shared,
        shared.strongest,
        round(shared.overlap / (totals.weight + (select sum(own.weight) from own)), 12) as similarity
    from shared
    inner join totals on shared.term = totals.term
    inner join alike on shared.term = alike.term
    order by similarity desc, alike.lemma asc
    limit $top
),

partners as (
    select
        listed.lemma,
        terms.lemma as partner,
        max(listed.context[1]) as weight
    from (select lemma, unnest(strongest) as context from best) as listed
    inner join {{ corpus }}.terms as terms on -listed.context[2] = terms.term
    group by all
)

select
    best.lemma as word,
    best.pos,
    best.similarity,
    best.shared,
    string_agg(partners.partner, ', ' order by partners.weight desc, partners.partner asc) as shared_collocates
from best
inner join partners on best.lemma = partners.lemma
group by all
order by best.similarity desc, best.lemma asc

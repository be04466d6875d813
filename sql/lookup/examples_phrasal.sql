{% from "lookup/examples_macros.sql" import PHRASAL %}
-- The words that a grammar has joined into one of some lemmas, such as "take off", as pairs of their two parts.
with joined as materialized (
    select * from {{ corpus }}.terms
    where lemma in ({% for lemma in lemmas %}{{ bind(lemma) }}{{ ", " if not loop.last }}{% endfor %})
),

counted as (
    select
        verb,
        term,
        count(*) as frequency
    from (
        select distinct verb, term, sentence, id from {{ corpus }}.phrasal_verbs
        where term in (select joined.term from joined)
    )
    group by all
)

select
    $relation as relation,
    verbs.lemma as base,
    verbs.pos as base_pos,
    trim(replace(joined.lemma, verbs.lemma, ''), ' -') as collocate,
    'PART' as collocate_pos,
    counted.frequency,
    {{ PHRASAL }}::bigint as relation_code,
    counted.verb as base_code,
    counted.term as collocate_code
from counted
inner join joined on counted.term = joined.term
inner join {{ corpus }}.terms as verbs on counted.verb = verbs.term
order by counted.frequency desc, joined.lemma asc

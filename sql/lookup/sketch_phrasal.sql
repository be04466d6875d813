{% from "score/scope.sql" import is_frequent %}
{% from "lookup/words_macros.sql" import among %}
-- The phrasal verbs of some verbs, the commonest first. Several grammars may have joined the same two words.
with found as (
    select distinct
        verb,
        term,
        sentence,
        id
    from {{ corpus }}.phrasal_verbs
    where {{ among("verb", terms) }}
),

counted as (
    select
        found.verb,
        found.term,
        count(*) as frequency,
        count(distinct sentences.document) as documents
    from found
    inner join {{ corpus }}.sentences as sentences on found.sentence = sentences.sentence
    group by all
)

select
    counted.verb as term,
    terms.lemma as partner,
    terms.pos as partner_pos,
    counted.frequency,
    counted.documents,
    {{ is_frequent() }} as is_kept
from counted
inner join {{ corpus }}.terms as terms on counted.term = terms.term
order by counted.frequency desc, terms.lemma asc

{% from "count/macros.sql" import add_terms %}
{% set coded %}
joined_verbs
inner join {{ corpus }}.terms as terms on joined_verbs.lemma = terms.lemma and joined_verbs.pos = terms.pos
{% endset %}
-- Stores the verbs that have particles, and gives the term that each now stands for.
-- Reads: joined_verbs
{{ add_terms(corpus, "joined_verbs") }};

insert into {{ corpus }}.phrasal_verbs
select
    {{ grammar_id }} as grammar_id,
    joined_verbs.sentence,
    joined_verbs.id,
    joined_verbs.particle_id,
    joined_verbs.verb,
    terms.term
from {{ coded }}
order by joined_verbs.sentence, joined_verbs.id;

select
    joined_verbs.place,
    terms.term
from {{ coded }};

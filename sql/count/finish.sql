{% from "count/macros.sql" import rewriting %}
{% set cases = {
    "Abe": "abessive", "Abl": "ablative", "Acc": "accusative", "Add": "additive", "Ade": "adessive", "All": "allative",
    "Ben": "benefactive", "Cau": "causative", "Com": "comitative", "Dat": "dative", "Del": "delative",
    "Dis": "distributive", "Ela": "elative", "Equ": "equative", "Ess": "essive", "Gen": "genitive", "Ill": "illative",
    "Ine": "inessive", "Ins": "instrumental", "Lat": "lative", "Loc": "locative", "Nom": "nominative",
    "Par": "partitive", "Per": "perlative", "Sbl": "sublative", "Sup": "superessive", "Tem": "temporal",
    "Ter": "terminative", "Tra": "translative", "Voc": "vocative",
} %}
-- What follows from all of a corpus's counts. First, a relation that is named by a case gets headings that say so.
with named as (
    select
        relation,
        array_to_string(
            list_transform(
                string_split(marker, '_'),
                lambda part: {{ bind(cases.values() | list) }}[list_position({{ bind(cases | list) }}, part)]
            ),
            ' or '
        ) as cases
    from {{ corpus }}.relations
    where base_end = 'dependent'
)

update {{ corpus }}.relations
set
    base_heading = if(starts_with(family, 'nmod'), 'nouns', 'words') || ' with {word} in the ' || named.cases,
    collocate_heading = '{word} with a noun in the ' || named.cases
from named
where relations.relation = named.relation and named.cases != '';

delete from coded.respellings
where corpus_id = {{ corpus.id }} and coalesce(word, -1) not in (select words.word from {{ corpus }}.words as words);

{% if language %}
-- Separable verbs were once spelled "bieten an", and reflexive ones as the plain verb, which may now be in no pair.
insert into coded.respellings
with rewritten_0 as (
    select
        verbs.term,
        verbs.pos as upos,
        verbs.lemma as verb,
        verbs.lemma,
        terms.lemma as joined
    from (select distinct verb, term from {{ corpus }}.phrasal_verbs) as phrasal
    inner join {{ corpus }}.terms as verbs on phrasal.verb = verbs.term
    inner join {{ corpus }}.terms as terms on phrasal.term = terms.term
    where verbs.pos = 'VERB'
),

{{ rewriting(language.reflexive, bind) }},

reflexive as materialized (
    select * from rewritten
    where joined = lemma
)

select
    {{ corpus.id }} as corpus_id,
    null as word,
    verb || ' ' || left(joined, -length(verb)) as former,
    joined as lemma
from rewritten
where ends_with(joined, verb) and joined != rewritten.lemma and not contains(joined, ' ')
union all
select
    {{ corpus.id }} as corpus_id,
    null as word,
    verb as former,
    joined as lemma
from reflexive
{% for end in ["base", "collocate"] %}
{{ "where" if loop.first else "and" }} term not in (
    select pairs.{{ end }} from {{ corpus }}.pairs as pairs
    where pairs.{{ end }} in (select reflexive.term from reflexive)
)
{% endfor %};
{% endif %}

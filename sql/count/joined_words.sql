{% from "corpus/text.sql" import in_order %}
{% from "count/macros.sql" import rewriting %}
{% set kinds = grammar.joins | map(attribute="name") | list %}
{% set spelling = grammar.language.particle if grammar.language else "{verb} {particle}" %}
{% set space = literal(grammar.language.space if grammar.language else " ") %}
-- Spells each distinct word with parts: give + up is the lemma "give up", and se + rendre is "se rendre".
-- A list of `parts` opens with the word's term. Each item holds a part's word and the number of its arc.
-- Reads: parts
-- Leaves: joined_words
create or replace temp table joined_words as
with named as (
    select
        parts.*,
        if({{ grammar.language is not none }} and words.upos in ('VERB', 'AUX'), words.form, words.lemma) as part,
        {{ bind(kinds) }}[parts.item % {{ kinds | length }} + 1] = 'reflexive' as is_reflexive
    from parts
    inner join {{ corpus }}.words as words on parts.item // {{ kinds | length }} = words.word
),

gathered as (
    select
        number,
        opening as term,
        bool_or(is_reflexive) as is_reflexive,
        coded.normalise(
            {{ in_order("lower(part)", "place", space, "not is_reflexive") }}, false, {{ grammar.arabic_spelling }}
        ) as particle
    from named
    group by number, opening
),

rewritten_0 as (
    select
        gathered.number,
        gathered.is_reflexive,
        terms.pos as upos,
        case
            when gathered.particle is null then terms.lemma
            when terms.pos != 'VERB' then terms.lemma || {{ space }} || gathered.particle
            else replace(replace({{ bind(spelling) }}, '{particle}', gathered.particle), '{verb}', terms.lemma)
        end as lemma
    from gathered
    inner join {{ corpus }}.terms as terms on gathered.term = terms.term
),

{{ rewriting(grammar.language.reflexive if grammar.language else [], bind, "is_reflexive") }}

select
    number,
    lemma,
    upos as pos
from rewritten

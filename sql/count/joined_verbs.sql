{% from "corpus/text.sql" import in_order %}
-- Spells each verb together with its particles: give + up is the lemma "give up".
-- Reads: particles
-- Leaves: joined_verbs
create or replace temp table joined_verbs as
with gathered as (
    select
        particles.place,
        particles.sentence,
        particles.id,
        particles.verb,
        max(particles.particle_id) as particle_id,
        {{ in_order("lower(words.lemma)", "particles.particle_id", "' '") }} as particle
    from particles
    inner join {{ corpus }}.words as words on particles.word = words.word
    group by all
)

select
    gathered.*,
    terms.pos,
    terms.lemma || ' ' || coded.normalise(gathered.particle, false, {{ grammar.arabic_spelling }}) as lemma
from gathered
inner join {{ corpus }}.terms as terms on gathered.verb = terms.term

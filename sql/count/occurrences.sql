{% from "corpus/codes.sql" import family_of %}
{% from "count/macros.sql" import add_markers, selected %}
{% set unordered = families | selectattr("relation.unordered") | map(attribute="first") | join(", ") %}
{% set marked = families | selectattr("relation.is_family") | map(attribute="first") | join(", ") %}
-- Stores what a relation's template has put in `matched`.
{% if marked %}
create or replace temp table marked as
select * from matched
where family in ({{ marked }});

{{ add_markers(corpus, "marked") }};
{% endif %}

insert into {{ corpus }}.occurrences
with coded as (
    select * exclude (marker) from matched
    where family not in ({{ [-1, unordered, marked] | select | join(", ") }})
    {% if marked %}
    union all
    select
        relations.relation as family,
        matched.base,
        matched.collocate,
        matched.sentence,
        matched.base_id,
        matched.collocate_id
    from marked as matched
    inner join {{ corpus }}.relations as relations
        on matched.marker = relations.marker and matched.family = {{ family_of("relations.relation") }}
    {% endif %}
    {% if unordered %}
    -- Of an unordered pair, the base is the word that sorts first.
    union all
    select
        family,
        if(swap, collocate, base) as base,
        if(swap, base, collocate) as collocate,
        sentence,
        if(swap, collocate_id, base_id) as base_id,
        if(swap, base_id, collocate_id) as collocate_id
    from (
        select
            matched.*,
            base.lemma > collocate.lemma or (base.lemma = collocate.lemma and base.pos > collocate.pos) as swap
        from matched
        inner join {{ corpus }}.terms as base on matched.base = base.term
        inner join {{ corpus }}.terms as collocate on matched.collocate = collocate.term
        where matched.family in ({{ unordered }})
    )
    {% endif %}
)

select
    coded.family as relation,
    coded.base,
    coded.collocate,
    sentences.document,
    coded.sentence,
    coded.base_id,
    coded.collocate_id
from coded
inner join {{ corpus }}.sentences as sentences on coded.sentence = sentences.sentence
where {{ selected(selection, "sentences.sentence") }};

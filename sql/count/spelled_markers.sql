{% from "corpus/text.sql" import in_order %}
{% from "count/macros.sql" import feature %}
-- Spells each marker from its words: their lemmas, or the features that a sequence names as labels.
-- Reads: marker_words
-- Leaves: spelled_markers
create or replace temp table spelled_markers as
with parts as (
    select
        marker_words.number,
        marker_words.family,
        marker_words.place,
        case
            {% for family in families if family.relation.kind == "sequence" %}
            {% for _, label in family.relation.layouts[0].labels %}
            {% if label != "lemma" %}
            when marker_words.family = {{ family.first }} and marker_words.place = {{ loop.index0 }}
                then nullif(lower({{ feature(bind(label)) }}), '')
            {% endif %}
            {% endfor %}
            {% endfor %}
            when true then replace(coded.normalise(words.lemma, true, {{ grammar.arabic_spelling }}), ' ', '_')
        end as part
    from marker_words
    inner join {{ corpus }}.words as words on marker_words.word = words.word
)

select
    number,
    family,
    {{ in_order("part", "place", "'_'") }} as marker
from parts
where part != ''
group by number, family

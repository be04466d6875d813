{% from "corpus/text.sql" import in_order %}
{% from "count/macros.sql" import feature %}
-- Spells each marker from its words: their lemmas, or the features that a relation names as labels.
-- A list of `marker_words` opens with the place of its relation among the `families`.
-- Reads: marker_words
-- Leaves: spelled_markers
create or replace temp table spelled_markers as
with parts as (
    select
        marker_words.number,
        {{ families | map(attribute="first") | list }}[marker_words.opening + 1] as family,
        marker_words.place,
        case
            {% for family in families %}
            {% set own = "marker_words.opening = %d" % loop.index0 %}
            {% if family.relation.kind == "sequence" %}
            {% for _, label in family.relation.layouts[0].labels %}
            {% if label != "lemma" %}
            when {{ own }} and marker_words.place = {{ loop.index0 }} then nullif(lower({{ feature(bind(label)) }}), '')
            {% endif %}
            {% endfor %}
            {% elif family.relation.label %}
            -- The capital tells the case Par from the preposition par.
            when {{ own }} then replace({{ feature(bind(family.relation.label)) }}, ',', '_')
            {% endif %}
            {% endfor %}
            {% if grammar.language %}
            when words.upos in ('VERB', 'AUX') then lower(words.form) -- including, according to
            {% endif %}
            when true then replace(coded.normalise(words.lemma, true, {{ grammar.arabic_spelling }}), ' ', '_')
        end as part
    from marker_words
    inner join {{ corpus }}.words as words on marker_words.item = words.word
)

select
    number,
    family,
    {{ in_order("part", "place", "'_'" if not grammar.language or grammar.language.space else "''") }} as marker
from parts
where part != ''
group by number, family
